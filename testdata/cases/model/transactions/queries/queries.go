// Package queries has the shape that sqlc generates.
package queries

import (
	"context"
	"database/sql"
)

type DBTX interface {
	ExecContext(context.Context, string, ...any) (sql.Result, error)
}

type Queries struct{ db DBTX }

func New(db DBTX) *Queries { return &Queries{db: db} }

func (q *Queries) WithTx(tx *sql.Tx) *Queries { return &Queries{db: tx} }

const touch = `-- name: Touch :exec
UPDATE orders SET seen = true`

func (q *Queries) Touch(ctx context.Context) error {
	_, err := q.db.ExecContext(ctx, touch)
	return err
}
