// Package pagestochannel restarts the whole listing when a later page fails. The
// invoices of the earlier pages are already on the channel and are chased twice.
package pagestochannel

import (
	"context"

	"github.com/cenkalti/backoff/v4"
)

func FeedOverdue(ctx context.Context, api Billing, chase chan<- Invoice) error {
	walk := func() error {
		for cursor := ""; ; {
			page, err := api.ListOverdue(ctx, cursor)
			if flaky(err) {
				return err
			} else if err != nil {
				return backoff.Permanent(err)
			}
			for _, inv := range page.Invoices {
				select {
				case chase <- inv: // want "sideeffect: "
				case <-ctx.Done():
					return backoff.Permanent(ctx.Err())
				}
			}
			if cursor = page.Next; cursor == "" {
				return nil
			}
		}
	}
	return backoff.Retry(walk, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}
