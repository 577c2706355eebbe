// Package batchtotal adds each batch to a named result inside the
// transaction, so a batch that is rolled back and rerun is counted twice.
package batchtotal

import (
	"context"
	"database/sql"
	"time"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
)

// Expire deletes old readings in batches and says how many went.
func Expire(ctx context.Context, db *sql.DB, before time.Time, size int64) (removed int64, err error) {
	for got := size; got >= size; {
		err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
			res, err := tx.ExecContext(ctx, `DELETE FROM readings WHERE taken < $1 LIMIT $2`, before, size)
			if err != nil {
				return err
			}
			if got, err = res.RowsAffected(); err != nil {
				return err
			}
			removed += got // want "carryover: "
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
	return removed, nil
}
