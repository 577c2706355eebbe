// Package libraries holds library retries that the policy advice applies to.
package libraries

import (
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func constant4(db *sql.DB) error {
	policy := backoff.NewConstantBackOff(time.Second)
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(policy, 5)) // want "fixed interval"
}

func once(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 1)) // want "only once"
}

// A policy that grows has state, so a shared one gets no edit.
var shared = backoff.NewConstantBackOff(time.Second)

func sharedPolicy(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(shared, 5)) // want "fixed interval"
}
