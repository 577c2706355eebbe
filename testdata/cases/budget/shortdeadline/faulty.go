// Package shortdeadline: the first pause is longer than the deadline, so no
// second call is ever made and the caller sees only a timeout.
package shortdeadline

import (
	"context"
	"time"

	"github.com/sethvargo/go-retry"
)

const swipeTimeout = 2 * time.Second

// Swipe decides on a badge.
func (d *Door) Swipe(ctx context.Context, badge string) (bool, error) {
	ctx, cancel := context.WithTimeout(ctx, swipeTimeout)
	defer cancel()
	b := retry.WithMaxRetries(4, retry.NewExponential(5*time.Second))
	return d.ask(ctx, b, badge) // want "first pause"
}
