package unbounded

import (
	"context"
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func OnlyCancellation(ctx context.Context, db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithContext(backoff.NewConstantBackOff(time.Second), ctx)) // want "only cancellation or success"
}

func OnlyCounted(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3)) // want "no cap on elapsed time"
}

func Timed(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.NewExponentialBackOff())
}
