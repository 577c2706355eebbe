package bank

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"strings"
)

// TakeFee sends its notice from inside the retried transaction.
func TakeFee(ctx context.Context, db *sql.DB, mailer string, id, fee int) error {
	return retryTx(ctx, db, func(tx *sql.Tx) error {
		balance, err := balanceOf(ctx, tx, id)
		if err != nil {
			return err
		}
		if err := sendNotice(mailer, fmt.Sprintf("balance %d", balance-fee)); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, "UPDATE accounts SET balance = $1 WHERE id = $2", balance-fee, id)
		return err
	})
}

func sendNotice(mailer, text string) error {
	resp, err := http.Post(mailer, "text/plain", strings.NewReader(text))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
