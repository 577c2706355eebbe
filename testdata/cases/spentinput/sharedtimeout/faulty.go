// Package sharedtimeout makes one per-call timeout and uses it for all calls.
// Once the first call has timed out, the others fail before they are sent.
package sharedtimeout

import (
	"context"
	"fmt"
	"time"
)

func (v *Valuer) Value(ctx context.Context, symbol string, units int64) (int64, error) {
	callCtx, cancel := context.WithTimeout(ctx, v.callTimeout)
	defer cancel()

	var q *Quote
	var err error
	for i := 0; i < lookups; i++ {
		q, err = v.exchange.GetQuote(callCtx, symbol) // want "^spentinput: "
		if !slow(err) {
			break
		}
		if err := pause(ctx, time.Second<<i); err != nil {
			return 0, err
		}
	}
	if err != nil {
		return 0, fmt.Errorf("quote for %s: %w", symbol, err)
	}
	return q.Cents * units, nil
}
