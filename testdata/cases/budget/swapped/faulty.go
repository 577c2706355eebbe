// Package swapped: two constants are swapped. The first pause is six
// hours and the whole allowance thirty seconds, so there is no second dial.
package swapped

import (
	"context"
	"net"

	"github.com/cenkalti/backoff/v5"
)

// Call connects to the shore station.
func (b *Buoy) Call(ctx context.Context) (net.Conn, error) {
	curve := backoff.NewExponentialBackOff()
	curve.InitialInterval = giveUpAfter
	curve.MaxInterval = longestPause
	return backoff.Retry(ctx, b.dial(ctx), // want "first pause"
		backoff.WithBackOff(curve),
		backoff.WithMaxElapsedTime(firstPause),
	)
}
