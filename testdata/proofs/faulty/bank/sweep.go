package bank

import (
	"context"
	"database/sql"
)

// Sweep empties accounts and returns what they held, which it adds up outside the attempt.
func Sweep(ctx context.Context, db *sql.DB, ids []int) (int, error) {
	total := 0
	err := retryTx(ctx, db, func(tx *sql.Tx) error {
		for _, id := range ids {
			balance, err := balanceOf(ctx, tx, id)
			if err != nil {
				return err
			}
			total += balance
			if _, err := tx.ExecContext(ctx, "UPDATE accounts SET balance = 0 WHERE id = $1", id); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return total, nil
}
