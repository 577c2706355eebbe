package neverwaited

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"cases/backoff/neverwaited/tempo"
)

func ping(ctx context.Context, db *sql.DB) (err error) {
	t := tempo.New(ctx, time.Second, 20)
	for t.Alive() { // want "at once"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
	}
	return errors.Join(ctx.Err(), err)
}
