// Package sqliteusers retries a duplicate key on SQLite.
package sqliteusers

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Register counts a unique violation among the errors that may pass.
func Register(ctx context.Context, db *sql.DB, email string) error {
	var err error
	for range 5 {
		_, err = db.ExecContext(ctx, "INSERT INTO users (email) VALUES (?)", email)
		if !isRetryable(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func isRetryable(err error) bool {
	var liteErr *sqlite.Error
	if !errors.As(err, &liteErr) {
		return false
	}
	switch liteErr.Code() {
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CONSTRAINT_UNIQUE:
		return true
	}
	return false
}
