package shapes

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/google/uuid"
)

// The helper makes the key, and would need a parameter for it.
func InHelper(ctx context.Context, bank Bank, policy backoff.BackOff) error {
	return backoff.Retry(func() error { return chargeAnew(ctx, bank, 100) }, policy) // want "^freshkey: "
}

// The same reading of the clock times the attempt.
func AlsoTimed(ctx context.Context, bank Bank, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		began := time.Now() // want "^freshkey: "
		err := bank.Charge(ctx, Charge{IdempotencyKey: began.String(), Cents: 100})
		log.Print(time.Since(began))
		return err
	}, policy)
}

// The key would still change with the attempt's number.
func Numbered(ctx context.Context, bank Bank) (err error) {
	for attempt := range 3 {
		key := fmt.Sprintf("%s-%d", uuid.NewString(), attempt) // want "^freshkey: "
		if err = bank.Charge(ctx, Charge{IdempotencyKey: key, Cents: 100}); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

// After a timeout the first card may have been charged, and a new key would charge the next as well.
func NextCard(ctx context.Context, bank Bank, order string, cards [3]string) (err error) {
	for n := range 3 {
		if err = bank.Charge(ctx, Charge{IdempotencyKey: order, Card: cards[n], Cents: 100}); err == nil { // want "^freshkey: "
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}
