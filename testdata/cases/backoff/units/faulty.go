// Package units holds pauses with no unit, or with two.
package units

import (
	"context"
	"database/sql"
	"time"
)

func bareNumber(ctx context.Context, db *sql.DB) (err error) {
	for range 5 { // want "no unit"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		time.Sleep(500)
	}
	return err
}

const stepSeconds = 2

func converted(db *sql.DB) (err error) {
	for i := 1; i <= 5; i++ { // want "no unit"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Duration(i * stepSeconds))
	}
	return err
}

func doubled(db *sql.DB) (err error) {
	delay := time.Duration(100)
	for range 5 { // want "no unit"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return err
}

func twice(db *sql.DB) (err error) {
	delay := 2 * time.Second
	for range 5 { // want "unit again"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second * time.Duration(delay))
	}
	return err
}
