// Package checkthenact looks for the key, applies the credit and stores the
// key in three separate statements, so two deliveries can both pass the check.
package checkthenact

import (
	"context"
	"database/sql"
)

// Credit adds points once for each key.
func Credit(ctx context.Context, db *sql.DB, idempotencyKey string, card, points int) error {
	var seen bool
	err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM handled WHERE idempotency_key = $1)`, idempotencyKey).Scan(&seen)
	if err != nil || seen {
		return err
	}
	if _, err := db.ExecContext(ctx, `UPDATE cards SET points = points + $1 WHERE id = $2`, points, card); err != nil { // want "dedupegap: "
		return err
	}
	_, err = db.ExecContext(ctx, `INSERT INTO handled (idempotency_key) VALUES ($1)`, idempotencyKey)
	return err
}
