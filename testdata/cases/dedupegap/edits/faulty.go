// Package edits holds records that a fix commits together with their effects.
package edits

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/jackc/pgx/v5/pgxpool"
)

func AfterCommit(ctx context.Context, db *sql.DB, event string, card int) error {
	var seen bool
	if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM processed WHERE event = $1)`, event).Scan(&seen); err != nil {
		return err
	}
	if seen {
		return nil
	}
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.ExecContext(ctx, `UPDATE cards SET points = points + 1 WHERE id = $1`, card); err != nil { // want "dedupegap: "
		return err
	}
	if err := tx.Commit(); err != nil {
		return err
	}
	if _, err := db.ExecContext(ctx, `INSERT INTO processed (event) VALUES ($1)`, event); err != nil {
		return fmt.Errorf("recording %s: %w", event, err)
	}
	return nil
}

func NoTransaction(ctx context.Context, pool *pgxpool.Pool, event string, card int) error {
	var seen bool
	if err := pool.QueryRow(ctx, `SELECT EXISTS (SELECT 1 FROM processed WHERE event = $1)`, event).Scan(&seen); err != nil {
		return err
	}
	if seen {
		return nil
	}
	_, err := pool.Exec(ctx, `UPDATE cards SET points = points + 1 WHERE id = $1`, card) // want "dedupegap: "
	if err != nil {
		return err
	}
	_, err = pool.Exec(ctx, `INSERT INTO processed (event) VALUES ($1)`, event)
	if err != nil {
		return fmt.Errorf("recording %s: %w", event, err)
	}
	return nil
}
