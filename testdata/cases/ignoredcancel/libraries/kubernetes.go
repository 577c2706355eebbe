package libraries

import (
	"context"
	"database/sql"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

var slowly = wait.Backoff{Steps: 6, Duration: time.Second, Factor: 2}

func kubernetes(ctx context.Context, db *sql.DB) error {
	return wait.ExponentialBackoff(slowly, func() (bool, error) { // want "ctx"
		if err := db.PingContext(ctx); err != nil {
			return false, nil
		}
		return true, nil
	})
}

// OnError has no form that takes a context, so there is no edit.
func clientGo(ctx context.Context, db *sql.DB) error {
	return retry.OnError(slowly, func(error) bool { return true }, func() error { // want "ctx"
		return db.PingContext(ctx)
	})
}

// With a context there may be no attempt at all, and nil would be returned, so there is no edit.
func ownError(ctx context.Context, db *sql.DB) error {
	var last error
	_ = wait.ExponentialBackoff(slowly, func() (bool, error) { // want "ctx"
		last = db.PingContext(ctx)
		return last == nil, nil
	})
	return last
}
