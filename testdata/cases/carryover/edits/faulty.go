// Package edits holds outer state that a fix resets.
package edits

import (
	"context"
	"database/sql"
	"strings"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
)

func Together(ctx context.Context, db *sql.DB, ids []int64) ([]string, int64, error) {
	names := make([]string, 0, len(ids))
	var total int64
	err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		for _, id := range ids {
			var name string
			var cents int64
			if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE id = $1 RETURNING name, cents`, id).Scan(&name, &cents); err != nil {
				return err
			}
			names = append(names, name) // want "carryover: "
			total += cents              // want "carryover: "
		}
		return nil
	})
	return names, total, err
}

func Buffer(ctx context.Context, db *sql.DB, id int64) (string, error) {
	var report strings.Builder
	err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var name string
		if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE id = $1 RETURNING name`, id).Scan(&name); err != nil {
			return err
		}
		report.WriteString(name) // want "carryover: "
		return nil
	})
	return report.String(), err
}

// Given must keep what the caller had in the list.
func Given(ctx context.Context, db *sql.DB, id int64, names []string) ([]string, error) {
	err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var name string
		if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE id = $1 RETURNING name`, id).Scan(&name); err != nil {
			return err
		}
		names = append(names, name) // want "carryover: "
		return nil
	})
	return names, err
}
