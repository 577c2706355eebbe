// Package mysql knows its driver only by a blank import.
package mysql

import (
	"context"
	"database/sql"
	"errors"

	"github.com/avast/retry-go/v4"
	_ "github.com/go-sql-driver/mysql"
)

// Live is exported, so it is wrapped and not changed.
func Live(err error) bool { return !errors.Is(err, context.Canceled) }

func Predicate(db *sql.DB, name string) error {
	return retry.Do(func() error { // want "constraint violations"
		_, err := db.Exec("INSERT INTO users (name) VALUES (?)", name)
		return err
	}, retry.RetryIf(Live))
}
