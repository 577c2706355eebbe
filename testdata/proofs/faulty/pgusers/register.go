// Package pgusers retries a duplicate key on PostgreSQL.
package pgusers

import (
	"context"
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
	_ "github.com/jackc/pgx/v5/stdlib"
)

// Register retries its INSERT on every error.
func Register(ctx context.Context, db *sql.DB, email string) error {
	policy := backoff.WithMaxRetries(backoff.NewConstantBackOff(10*time.Millisecond), 4)
	return backoff.Retry(func() error {
		_, err := db.ExecContext(ctx, "INSERT INTO users (email) VALUES ($1)", email)
		return err
	}, backoff.WithContext(policy, ctx))
}
