package bank

import (
	"context"
	"database/sql"
	"time"
)

// Transfer retries the credit, on the transaction that holds the debit.
func Transfer(ctx context.Context, db *sql.DB, from, to, amount int) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()

	if _, err := tx.ExecContext(ctx, "UPDATE accounts SET balance = balance - $1 WHERE id = $2", amount, from); err != nil {
		return err
	}
	for attempt := 0; attempt < maxAttempts; attempt++ {
		_, err = tx.ExecContext(ctx, "UPDATE accounts SET balance = balance + $1 WHERE id = $2", amount, to)
		if !isConflict(err) {
			break
		}
		time.Sleep(pause)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}
