// Package replacedtx overwrites its aborted transaction with a new one
// and never rolls the old one back. Each replay costs the pool a connection.
package replacedtx

import (
	"context"
	"time"
)

// Run plays the script on its open transaction, which the caller then ends.
func (s *Script) Run(ctx context.Context) error {
	for n := 0; ; n++ {
		err := s.play(ctx)
		if !aborted(err) || n == 5 {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(40 * time.Millisecond):
		}
		if err := s.restart(ctx); err != nil { // want "^attemptleak: "
			return err
		}
	}
}

func (s *Script) restart(ctx context.Context) (err error) {
	s.tx, err = s.pool.Begin(ctx)
	return err
}
