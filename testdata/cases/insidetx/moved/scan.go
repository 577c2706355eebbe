package moved

import (
	"database/sql"
	"time"
)

func ReadsFirst(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var cents int
	if err := tx.QueryRow("SELECT cents FROM accounts WHERE id = 1").Scan(&cents); err != nil {
		return err
	}
	for range 3 { // want "begun outside"
		_, err = tx.Exec("UPDATE accounts SET cents = $1 WHERE id = 1", cents-1)
		if !conflicted(err) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err != nil {
		return err
	}
	return tx.Commit()
}
