// Package maxwait is checked with a limit of ten seconds on the waits of a retry.
package maxwait

import (
	"context"
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func long(db *sql.DB) (err error) {
	for range 6 { // want "30s in all"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(5 * time.Second)
	}
	return err
}

func libraryDefault(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.NewExponentialBackOff()) // want "15m0s in all"
}

func untilCancelled(ctx context.Context, db *sql.DB) error {
	for { // want "without limit"
		if err := db.PingContext(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func short(db *sql.DB) (err error) {
	for range 5 {
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(2 * time.Second)
	}
	return err
}

func unknown(db *sql.DB, attempts int) (err error) {
	for range attempts {
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func underDeadline(ctx context.Context, db *sql.DB) error {
	ctx, cancel := context.WithTimeout(ctx, 8*time.Second)
	defer cancel()
	return backoff.Retry(func() error { return db.PingContext(ctx) }, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}
