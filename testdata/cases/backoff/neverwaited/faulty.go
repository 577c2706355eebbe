// Package neverwaited: a tempo is set up and tested but never rested on,
// so a failing feed is followed again at once, over and over.
package neverwaited

import (
	"context"
	"errors"
	"time"

	"cases/backoff/neverwaited/tempo"
)

// Show follows a match to its end.
func (b *Board) Show(ctx context.Context, match string) error {
	t := tempo.New(ctx, time.Second, 20)
	last := errors.New("feed ended early")
again:
	for t.Alive() { // want "at once"
		for u := range b.Feed.Follow(ctx, match) {
			if u.Err != nil {
				last = u.Err
				continue again
			}
			b.Score = u.Score
			if u.Final {
				return nil
			}
		}
	}
	return errors.Join(ctx.Err(), last)
}
