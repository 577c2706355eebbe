// Package words holds gaps that a transaction alone would not close.
package words

import (
	"context"
	"database/sql"
)

type Mailer interface {
	Send(ctx context.Context, to string) error
}

// Remote has an effect that cannot join a transaction.
func Remote(ctx context.Context, db *sql.DB, mail Mailer, event, to string) error {
	var seen bool
	if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM processed WHERE event = $1)`, event).Scan(&seen); err != nil {
		return err
	}
	if seen {
		return nil
	}
	if err := mail.Send(ctx, to); err != nil { // want "dedupegap: "
		return err
	}
	_, err := db.ExecContext(ctx, `INSERT INTO processed (event) VALUES ($1)`, event)
	return err
}

// Tolerant would let both of two deliveries commit.
func Tolerant(ctx context.Context, db *sql.DB, event string, card int) error {
	var seen bool
	if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM processed WHERE event = $1)`, event).Scan(&seen); err != nil {
		return err
	}
	if seen {
		return nil
	}
	if _, err := db.ExecContext(ctx, `UPDATE cards SET points = points + 1 WHERE id = $1`, card); err != nil { // want "dedupegap: "
		return err
	}
	_, err := db.ExecContext(ctx, `INSERT INTO processed (event) VALUES ($1) ON CONFLICT DO NOTHING`, event)
	return err
}
