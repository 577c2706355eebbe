// Package transfer has a fault for retryvet to find: it retries one statement of a transaction.
//
// On MySQL, a deadlock rolls back the debit too. The repeated credit then commits
// by itself, Commit returns nil, and the money has come from nowhere.
package transfer

import (
	"database/sql"
	"strings"
	"time"
)

const add = "UPDATE accounts SET cents = cents + ? WHERE id = ?"

// Transfer moves money from one account to another.
func Transfer(db *sql.DB, from, to, cents int) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec(add, -cents, from); err != nil {
		return err
	}
	for range 3 {
		if _, err = tx.Exec(add, cents, to); !deadlocked(err) {
			break
		}
		time.Sleep(50 * time.Millisecond)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}

func deadlocked(err error) bool {
	return err != nil && strings.Contains(err.Error(), "Deadlock found")
}
