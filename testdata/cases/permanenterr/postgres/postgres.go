// Package postgres retries a plain INSERT on every error.
package postgres

import (
	"context"
	"fmt"
	"log"
	"time"

	avast "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5"
	"github.com/sethvargo/go-retry"
)

const addUser = "INSERT INTO users (name) VALUES ($1)"

func insert(ctx context.Context, conn *pgx.Conn, name string) error {
	_, err := conn.Exec(ctx, addUser, name)
	return err
}

func Loop(ctx context.Context, conn *pgx.Conn, name string) (err error) {
	for range 5 { // want "constraint violations"
		if _, err = conn.Exec(ctx, addUser, name); err == nil {
			return nil
		}
		log.Printf("retrying: %v", err)
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func Permanent(ctx context.Context, conn *pgx.Conn, name string) error {
	return backoff.Retry(func() error { // want "constraint violations"
		if _, err := conn.Exec(ctx, addUser, name); err != nil {
			return fmt.Errorf("add %s: %w", name, err)
		}
		return nil
	}, backoff.NewExponentialBackOff())
}

func Unrecoverable(ctx context.Context, conn *pgx.Conn, name string) error {
	return avast.Do(func() error { return insert(ctx, conn, name) }) // want "constraint violations"
}

func Unmarked(ctx context.Context, conn *pgx.Conn, name string) error {
	return retry.Do(ctx, retry.WithMaxRetries(5, retry.NewConstant(time.Second)), func(ctx context.Context) error { // want "constraint violations"
		return retry.RetryableError(insert(ctx, conn, name))
	})
}
