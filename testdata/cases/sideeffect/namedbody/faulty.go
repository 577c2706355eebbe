// Package namedbody sends mail from a transaction body. Under contention
// the body runs several times and so does the mail.
package namedbody

import (
	"context"

	"cloud.google.com/go/firestore"
)

// Offer invites one person, once.
func (w *Waitlist) Offer(ctx context.Context, id string) error {
	ref := w.fs.Collection("waiting").Doc(id)
	body := func(_ context.Context, tx *firestore.Transaction) error {
		e, err := load(tx, ref)
		if err != nil || e.Offered {
			return err
		}
		if err := w.sendOffer(e.Email); err != nil { // want "sideeffect: "
			return err
		}
		e.Offered = true
		return tx.Set(ref, e)
	}
	return w.fs.RunTransaction(ctx, body, firestore.MaxAttempts(10))
}
