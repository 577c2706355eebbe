package libraries

import (
	"context"
	"database/sql"
	"time"

	"github.com/sethvargo/go-retry"
)

func constant(ctx context.Context, db *sql.DB) error {
	return retry.Do(ctx, retry.WithMaxRetries(5, retry.NewConstant(time.Second)), func(ctx context.Context) error { // want "fixed interval"
		return retry.RetryableError(db.PingContext(ctx))
	})
}

func exponential(ctx context.Context, db *sql.DB) error {
	return retry.Do(ctx, retry.WithMaxRetries(5, retry.NewExponential(time.Second)), func(ctx context.Context) error { // want "no jitter"
		return retry.RetryableError(db.PingContext(ctx))
	})
}
