package deadline

import (
	"context"
	"database/sql"
	"time"
)

// Pause is used elsewhere too, so it cannot be changed for this loop's sake.
const Pause = 3 * time.Second

func sharedConstant(ctx context.Context, db *sql.DB) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	for range 5 { // want "first pause"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(Pause):
		}
	}
	return err
}
