// Package mariausers retries a duplicate key on MariaDB.
package mariausers

import (
	"context"
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
	_ "github.com/go-sql-driver/mysql"
)

// Register retries its INSERT on every error.
func Register(ctx context.Context, db *sql.DB, email string) error {
	policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(10*time.Millisecond), 4)
	return backoff.Retry(func() error {
		_, err := db.ExecContext(ctx, "INSERT INTO users (email) VALUES (?)", email)
		return err
	}, backoff.WithContext(policy, ctx))
}
