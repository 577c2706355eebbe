package bank

import (
	"context"
	"database/sql"
)

// Withdraw has its retry inside the transaction, and not around it.
func Withdraw(ctx context.Context, db *sql.DB, id, amount int) error {
	return inTx(ctx, db, func(tx *sql.Tx) error {
		return retry(func() error {
			balance, err := balanceOf(ctx, tx, id)
			if err != nil {
				return err
			}
			_, err = tx.ExecContext(ctx, "UPDATE accounts SET balance = $1 WHERE id = $2", balance-amount, id)
			return err
		})
	})
}
