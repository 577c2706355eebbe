// Package remotealloc reserves a number over RPC inside a transaction that
// is rerun on conflict. Each rerun takes another number that nobody returns.
package remotealloc

import (
	"context"
	"database/sql"
)

// AddLine gives a subscriber a new number.
func (a *API) AddLine(ctx context.Context, line int64, area string) error {
	return a.inTx(ctx, func(tx *sql.Tx) error {
		if _, err := tx.ExecContext(ctx, `UPDATE lines SET state = 'live' WHERE id = $1`, line); err != nil {
			return err
		}
		number, err := a.numbers.Reserve(ctx, area) // want "sideeffect: "
		if err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, `UPDATE lines SET number = $2 WHERE id = $1`, line, number)
		return err
	})
}
