// Package claimedrow keeps the parcel picked by an aborted run. When the
// next run finds none left, the caller gets a parcel that someone else won.
package claimedrow

import (
	"context"

	"cloud.google.com/go/spanner"
)

// Next gives the courier a parcel, or nil if none is waiting.
func Next(ctx context.Context, client *spanner.Client, courier string) (*Parcel, error) {
	var parcel *Parcel
	_, err := client.ReadWriteTransaction(ctx, func(ctx context.Context, tx *spanner.ReadWriteTransaction) error {
		found, err := unassigned(ctx, tx)
		if err != nil || len(found) == 0 {
			return err
		}
		parcel = found[0] // want "carryover: "
		return assign(tx, parcel.ID, courier)
	})
	if err != nil {
		return nil, err
	}
	return parcel, nil
}
