// Package libraries holds retries by libraries and helpers that are not given the context.
package libraries

import (
	"context"
	"database/sql"

	"github.com/cenkalti/backoff/v4"
)

func cenkalti(ctx context.Context, db *sql.DB) error {
	return backoff.Retry(func() error { // want "ctx"
		return db.PingContext(ctx)
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 8))
}
