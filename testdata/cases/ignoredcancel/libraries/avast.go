package libraries

import (
	"context"
	"database/sql"

	"github.com/avast/retry-go/v4"
)

func avast(ctx context.Context, db *sql.DB) error {
	return retry.Do( // want "ctx"
		func() error { return db.PingContext(ctx) },
		retry.Attempts(8),
	)
}
