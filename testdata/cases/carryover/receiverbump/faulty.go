// Package receiverbump moves the receiver's expiry inside the transaction.
// Every rerun adds the extension again, so one paid hour can become several.
package receiverbump

import (
	"context"
	"time"

	"cloud.google.com/go/firestore"
)

// Prolong adds extra to the permit.
func (p *Permit) Prolong(ctx context.Context, fs *firestore.Client, extra time.Duration) error {
	ref := fs.Collection("permits").Doc(p.Bay)
	return fs.RunTransaction(ctx, func(_ context.Context, tx *firestore.Transaction) error {
		if _, err := stillHeld(tx, ref, p.Holder); err != nil {
			return err
		}
		p.Until = p.Until.Add(extra).Truncate(time.Minute) // want "carryover: "
		return tx.Update(ref, []firestore.Update{{Path: "Until", Value: p.Until}})
	})
}
