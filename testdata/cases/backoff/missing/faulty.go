// Package missing holds retries that make no pause, or skip the one that they have.
package missing

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"net/http"
	"time"
)

func counted(db *sql.DB) (err error) {
	for i := 1; i <= 10; i++ { // want "at once"
		if err = db.Ping(); err == nil {
			return nil
		}
	}
	return err
}

func uncounted(ctx context.Context, db *sql.DB) (n int, err error) {
	for range 10 { // want "at once"
		if err = db.PingContext(ctx); err != nil {
			continue
		}
		if err = db.QueryRowContext(ctx, "SELECT 1").Scan(&n); err == nil {
			return n, nil
		}
	}
	return 0, err
}

func untilCancelled(ctx context.Context, db *sql.DB) error {
	for ctx.Err() == nil { // want "at once"
		if err := db.PingContext(ctx); err == nil {
			return nil
		}
	}
	return ctx.Err()
}

func skips(url string) (*http.Response, error) {
	delay := time.Second
	for range 6 { // want "skips"
		resp, err := http.Get(url)
		if err != nil {
			log.Print(err)
			continue
		}
		if resp.StatusCode < 500 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(delay)
		delay *= 2
	}
	return nil, errors.New("gave up")
}

func recurses(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	if err == nil || ctx.Err() != nil {
		return err
	}
	return recurses(ctx, db) // want "at once"
}
