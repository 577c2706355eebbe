// Package words holds outer state that no edit can reset safely.
package words

import (
	"context"
	"database/sql"
	"sync"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
)

type Ledger struct {
	db    *sql.DB
	mu    sync.Mutex
	total int64
}

// Shared would undo what other goroutines added.
func (l *Ledger) Shared(ctx context.Context, id int64) error {
	return crdb.ExecuteTx(ctx, l.db, nil, func(tx *sql.Tx) error {
		var cents int64
		if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE id = $1 RETURNING cents`, id).Scan(&cents); err != nil {
			return err
		}
		l.mu.Lock()
		l.total += cents // want "carryover: "
		l.mu.Unlock()
		return nil
	})
}

// CallersMap has entries that only the caller knows.
func CallersMap(ctx context.Context, db *sql.DB, id int64, totals map[int64]int64) error {
	return crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var cents int64
		if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE id = $1 RETURNING cents`, id).Scan(&cents); err != nil {
			return err
		}
		totals[id] += cents // want "carryover: "
		return nil
	})
}

// Cursor would lose the first name if only the list started over.
func Cursor(ctx context.Context, db *sql.DB) ([]string, error) {
	var names []string
	after := ""
	err := crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var name string
		if err := tx.QueryRowContext(ctx, `DELETE FROM bills WHERE name > $1 LIMIT 1 RETURNING name`, after).Scan(&name); err != nil {
			return err
		}
		names = append(names, name) // want "carryover: "
		after = name
		return nil
	})
	return names, err
}
