// Package publishhelper publishes from a helper that runs on the caller's
// transaction. A conflict further on repeats the message, or leaves it
// standing for a sale that was never stored.
package publishhelper

import (
	"context"

	"github.com/uptrace/bun"
)

// Hammer ends the bidding on a lot.
func (a *Auctions) Hammer(ctx context.Context, lot string) error {
	return a.serializable(ctx, func(ctx context.Context, tx bun.Tx) error {
		return a.markSold(ctx, tx, lot) // want "sideeffect: "
	})
}

func (a *Auctions) markSold(ctx context.Context, tx bun.Tx, lot string) error {
	if _, err := tx.NewUpdate().Table("lots").Set("sold = true").Where("id = ?", lot).Exec(ctx); err != nil {
		return err
	}
	if err := a.bus.Publish("lots.sold", []byte(lot)); err != nil {
		return err
	}
	return dropBids(ctx, tx, lot)
}
