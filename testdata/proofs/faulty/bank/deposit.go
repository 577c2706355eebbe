package bank

import (
	"context"
	"database/sql"
	"errors"
)

// Deposit reads the balance once, before its retried transaction.
func Deposit(ctx context.Context, db *sql.DB, id, amount int) error {
	balance, err := balanceOf(ctx, db, id)
	if err != nil {
		return err
	}
	return retryTx(ctx, db, func(tx *sql.Tx) error {
		if err := checkHolds(ctx, tx, id); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, "UPDATE accounts SET balance = $1 WHERE id = $2", balance+amount, id)
		return err
	})
}

func checkHolds(ctx context.Context, tx *sql.Tx, id int) error {
	var holds int
	if err := tx.QueryRowContext(ctx, "SELECT count(*) FROM holds WHERE account = $1", id).Scan(&holds); err != nil {
		return err
	}
	if holds > 0 {
		return errors.New("the account is on hold")
	}
	return nil
}
