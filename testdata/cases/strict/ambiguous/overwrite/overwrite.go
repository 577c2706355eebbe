// Package overwrite repeats absolute writes, with a guard and without.
package overwrite

import (
	"database/sql"

	"github.com/cenkalti/backoff/v4"
)

func Unguarded(db *sql.DB, id int, title string) error {
	return backoff.Retry(func() error {
		_, err := db.Exec(`UPDATE pages SET title = $1 WHERE id = $2`, title, id) // want "^ambiguous: "
		return err
	}, backoff.NewExponentialBackOff())
}

func Guarded(db *sql.DB, id, version int, title string) error {
	return backoff.Retry(func() error {
		_, err := db.Exec(`UPDATE pages SET title = $1, version = version + 1 WHERE id = $2 AND version = $3`, title, id, version)
		return err
	}, backoff.NewExponentialBackOff())
}

func Deleted(db *sql.DB, id int) error {
	return backoff.Retry(func() error {
		_, err := db.Exec(`DELETE FROM pages WHERE id = $1`, id)
		return err
	}, backoff.NewExponentialBackOff())
}
