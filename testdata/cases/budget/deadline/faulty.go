// Package deadline holds pauses that do not fit the time allowed.
package deadline

import (
	"context"
	"database/sql"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

const breather = 3 * time.Second

func loop(ctx context.Context, db *sql.DB) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for range 5 { // want "first pause"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(breather):
		}
	}
	return err
}

func swappedArguments(ctx context.Context, db *sql.DB) error {
	return wait.PollUntilContextTimeout(ctx, time.Minute, time.Second, true, func(ctx context.Context) (bool, error) { // want "first pause"
		if err := db.PingContext(ctx); err != nil {
			return false, nil
		}
		return true, nil
	})
}
