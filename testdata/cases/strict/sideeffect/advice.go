// Package sideeffect repeats steps that do no harm for certain.
package sideeffect

import (
	"context"
	"database/sql"

	"github.com/avast/retry-go/v4"
)

func TwoCalls(ctx context.Context, db *sql.DB, id int64) error {
	return retry.Do(func() error {
		if _, err := db.ExecContext(ctx, `UPDATE orders SET packed = true WHERE id = $1`, id); err != nil {
			return err
		}
		_, err := db.ExecContext(ctx, `UPDATE parcels SET ready = true WHERE id = $1`, id) // want "sideeffect: "
		return err
	}, retry.Context(ctx))
}

func Signal(ctx context.Context, db *sql.DB, trying chan<- bool) error {
	return retry.Do(func() error {
		trying <- true // want "sideeffect: "
		return db.PingContext(ctx)
	}, retry.Context(ctx))
}

func OneCall(ctx context.Context, db *sql.DB) error {
	return retry.Do(func() error { return db.PingContext(ctx) }, retry.Context(ctx))
}
