package hidden

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

const debitFailed = "debit: %v"

// Other calls may use the format.
func sharedFormat(db *sql.DB) error {
	return inTx(db, func(tx *sql.Tx) error {
		if _, err := tx.Exec("UPDATE accounts SET balance = 0"); err != nil {
			return fmt.Errorf(debitFailed, err) // want "hides"
		}
		return nil
	})
}

func send(s Store) error {
	if err := s.Send("hello"); err != nil {
		return fmt.Errorf("send: %v", err)
	}
	return nil
}

// With %w, a message that timed out would be sent twice.
func sends(s Store) (err error) {
	for range 3 {
		if err = send(s); !errors.Is(err, context.DeadlineExceeded) { // want "hides"
			break
		}
		time.Sleep(time.Second)
	}
	return err
}
