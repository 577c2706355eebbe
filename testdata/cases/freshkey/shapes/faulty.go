package shapes

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/google/uuid"
)

func InVariable(ctx context.Context, bank Bank, cents int) (err error) {
	for range 3 {
		// The bank drops a charge whose key it knows.
		key := uuid.New().String() // want "^freshkey: "
		if err = bank.Charge(ctx, Charge{IdempotencyKey: key, Cents: cents}); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func InHeader(c *http.Client, url string, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		req, err := http.NewRequest(http.MethodPost, url, nil)
		if err != nil {
			return err
		}
		req.Header.Set("Idempotency-Key", uuid.NewString()) // want "^freshkey: "
		return outcome(c.Do(req))
	}, policy)
}

func FromClock(ctx context.Context, bank Bank, orders []string, policy backoff.BackOff) error {
	for _, order := range orders {
		charge := func() error {
			return bank.Charge(ctx, Charge{IdempotencyKey: fmt.Sprintf("%s-%d", order, time.Now().UnixNano()), Cents: 100}) // want "^freshkey: "
		}
		if err := backoff.Retry(charge, policy); err != nil {
			return err
		}
	}
	return nil
}

func MayFail(ctx context.Context, bank Bank, cents int, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		key, err := uuid.NewRandom() // want "^freshkey: "
		if err != nil {
			return backoff.Permanent(err)
		}
		return bank.Charge(ctx, Charge{IdempotencyKey: key.String(), Cents: cents})
	}, policy)
}

func LowerAmount(ctx context.Context, bank Bank, order string, cents int) (err error) {
	for range 3 {
		err = bank.Charge(ctx, Charge{IdempotencyKey: order, Cents: cents}) // want "^freshkey: "
		if !errors.Is(err, ErrDeclined) {
			return err
		}
		cents /= 2
	}
	return err
}
