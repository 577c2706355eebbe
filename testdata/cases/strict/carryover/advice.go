// Package carryover keeps a value from a failed transaction that only reads.
package carryover

import (
	"context"
	"database/sql"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
)

func Owner(ctx context.Context, db *sql.DB, id int64) (string, error) {
	var owner string
	err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var name string
		var taken bool
		if err := tx.QueryRowContext(ctx, `SELECT name, taken FROM desks WHERE id = $1`, id).Scan(&name, &taken); err != nil {
			return err
		}
		if taken {
			owner = name // want "carryover: "
		}
		return nil
	})
	return owner, err
}
