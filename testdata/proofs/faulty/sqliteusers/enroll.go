package sqliteusers

import (
	"context"
	"database/sql"
	"time"
)

// Enroll retries its INSERT on every error.
func Enroll(ctx context.Context, db *sql.DB, email string) error {
	var err error
	for range 5 {
		_, err = db.ExecContext(ctx, "INSERT INTO users (email) VALUES (?)", email)
		if err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
