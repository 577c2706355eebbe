// Package shiftoverflow: after some sixteen failures the product overflows
// to a negative number and later to zero, passes the ceiling test, and the
// kiosk asks with no pause.
package shiftoverflow

import (
	"context"
	"errors"
	"time"
)

// Boot waits for the kiosk's licence.
func (k *Kiosk) Boot(ctx context.Context) (string, error) {
	misses := 0
	for { // want "overflows"
		key, err := k.Office.Licence(ctx, k.ID)
		if err == nil || errors.Is(err, ErrRevoked) {
			return key, err
		}
		pause := (1 << (2 * uint64(misses))) * floor
		if pause > ceiling {
			pause = ceiling
		}
		misses++
		select {
		case <-ctx.Done():
			return "", ctx.Err()
		case <-time.After(pause):
		}
	}
}
