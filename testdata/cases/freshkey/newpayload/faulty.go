// Package newpayload moves up a cabin class after a sold-out answer but
// keeps the key, so the service rejects the second booking as a mismatched replay.
package newpayload

import (
	"context"
	"errors"
	"time"
)

func Reserve(ctx context.Context, ferry Ferry, orderID, sailing string) (string, error) {
	b := Booking{IdempotencyKey: orderID, Sailing: sailing}
	for n := 0; ; n++ {
		b.Class = classes[n]
		ticket, err := ferry.Book(ctx, b) // want "^freshkey: "
		if !errors.Is(err, ErrSoldOut) || n == len(classes)-1 {
			return ticket, err
		}
		if err := pause(ctx, 300*time.Millisecond); err != nil {
			return "", err
		}
	}
}
