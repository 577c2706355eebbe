// Package protocol holds callbacks that never give their library the answer that means "again".
package protocol

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"time"

	"github.com/sethvargo/go-retry"
)

func unmarked(ctx context.Context, db *sql.DB) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewFibonacci(time.Second)), func(ctx context.Context) error { // want "marks none"
		if err := db.PingContext(ctx); err != nil {
			return fmt.Errorf("ping: %w", err)
		}
		return nil
	})
}

// Only the author knows which errors of a write can be repeated, so there is no edit.
func unmarkedWrite(ctx context.Context, db *sql.DB) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewFibonacci(time.Second)), func(ctx context.Context) error { // want "marks none"
		_, err := db.ExecContext(ctx, "UPDATE stock SET n = n - 1")
		return err
	})
}

func mark(err error) error {
	var passing net.Error
	if errors.As(err, &passing) {
		return retry.RetryableError(err)
	}
	return err
}

func markedByHelper(ctx context.Context, db *sql.DB) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewFibonacci(time.Second)), func(ctx context.Context) error {
		return mark(db.PingContext(ctx))
	})
}

func markedByCaller(ctx context.Context, work func(context.Context) error) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewFibonacci(time.Second)), func(ctx context.Context) error {
		return work(ctx)
	})
}
