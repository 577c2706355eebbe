// Package rowtochannel hands rows to the workers while the transaction that
// claims them can still abort. After a rerun the same clip is encoded twice.
package rowtochannel

import (
	"context"

	"cloud.google.com/go/spanner"
)

// Dispatch claims queued clips and feeds them to work.
func Dispatch(ctx context.Context, client *spanner.Client, work chan<- string) error {
	stmt := spanner.NewStatement(`UPDATE Clips SET State = 'claimed' WHERE State = 'queued' THEN RETURN ID`)
	_, err := client.ReadWriteTransaction(ctx, func(ctx context.Context, tx *spanner.ReadWriteTransaction) error {
		return tx.Query(ctx, stmt).Do(func(row *spanner.Row) error {
			var id string
			if err := row.Columns(&id); err != nil {
				return err
			}
			select {
			case work <- id: // want "sideeffect: "
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	return err
}
