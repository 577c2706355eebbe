// Package corpus is what the property tests rewrite. They move this file to another
// package, so its names are exported. They respell each loop that counts up from 0, so
// those have no break or continue.
package corpus

import (
	"database/sql"
	"errors"
	"time"
)

var ErrConflict = errors.New("conflict")

func IsConflict(err error) bool { return errors.Is(err, ErrConflict) }

func Repeat(attempt func() error) (err error) {
	for i := 0; i < 3; i++ {
		if err = attempt(); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func InTx(db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

func Touch(tx *sql.Tx) error {
	_, err := tx.Exec("UPDATE orders SET seen = true")
	return err
}

func Rest() { time.Sleep(time.Second) }
