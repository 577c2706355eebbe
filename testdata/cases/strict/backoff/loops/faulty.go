// Package loops holds hand-written retries that the policy advice applies to.
package loops

import (
	"context"
	"database/sql"
	"time"
)

func fixed(ctx context.Context, db *sql.DB) (err error) {
	for range 5 { // want "fixed interval"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
	return err
}

func fixedBySetting(db *sql.DB, interval time.Duration) (err error) {
	for range 5 { // want "fixed interval"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(interval)
	}
	return err
}

func fixedAndBrief(ctx context.Context, db *sql.DB) (err error) {
	for range 5 { // want "fixed interval"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func noJitter(db *sql.DB) (err error) {
	for i := range 5 { // want "no jitter"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second << i)
	}
	return err
}

func twice(db *sql.DB) (err error) {
	for i := 0; i < 2; i++ { // want "only once"
		if err = db.Ping(); err == nil {
			return nil
		}
	}
	return err
}

func secondTry(db *sql.DB) error {
	err := db.Ping()
	if err != nil {
		time.Sleep(time.Second)
		err = db.Ping() // want "only once"
	}
	return err
}

func secondTryAtOnce(ctx context.Context, db *sql.DB) error {
	err := db.PingContext(ctx)
	if err != nil {
		err = db.PingContext(ctx) // want "only once"
	}
	return err
}
