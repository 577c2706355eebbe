// Package unknownoutcome reruns a transaction whose outcome the server has
// called unknown. When it did commit, the card is debited a second time.
package unknownoutcome

import (
	"context"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

func needsNewConn(err error) bool {
	switch sqlState(err) {
	case stateRestart, stateCompletionUnknown, stateShuttingDown:
		return true
	}
	return false
}

// Ride takes one fare from a travel card.
func Ride(ctx context.Context, pool *pgxpool.Pool, card string, fare int64) error {
	return transact(ctx, pool, needsNewConn, func(tx pgx.Tx) error { // want "^ambiguous: "
		_, err := tx.Exec(ctx, `UPDATE cards SET cents = cents - $2 WHERE id = $1`, card, fare)
		return err
	})
}
