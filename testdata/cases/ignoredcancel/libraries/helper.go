package libraries

import (
	"context"
	"database/sql"
	"errors"
	"time"
)

func persist(attempt func() error) (err error) {
	for range 8 {
		if err = attempt(); err == nil || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}

func helper(ctx context.Context, db *sql.DB) error {
	return persist(func() error { // want "ctx"
		return db.Ping()
	})
}
