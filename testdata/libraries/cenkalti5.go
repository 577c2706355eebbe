package libraries

import (
	"context"
	"time"

	"github.com/cenkalti/backoff/v5"
)

// Cenkalti5 uses cenkalti/backoff v5.
type Cenkalti5 struct{}

func (Cenkalti5) Defaults(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get)
	return err
}

func (Cenkalti5) MaxTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(4))
	return err
}

func (Cenkalti5) ZeroTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(0))
	return err
}

func (Cenkalti5) ZeroElapsed(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxElapsedTime(0))
	return err
}

func (Cenkalti5) Permanent(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, func() (string, error) {
		reply, err := s.Get()
		if err != nil {
			return "", backoff.Permanent(err)
		}
		return reply, nil
	})
	return err
}

func (Cenkalti5) OneTry(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(1))
	return err
}

func (Cenkalti5) NegativeElapsed(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxElapsedTime(-1))
	return err
}

func (Cenkalti5) ConstantIsCappedToo(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithBackOff(backoff.NewConstantBackOff(10*time.Second)))
	return err
}

func (Cenkalti5) Stop(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithBackOff(&backoff.StopBackOff{}))
	return err
}

func (Cenkalti5) Fields(ctx context.Context, s Server) error {
	b := backoff.NewExponentialBackOff()
	b.InitialInterval = time.Second
	b.MaxInterval = 3 * time.Second
	b.RandomizationFactor = 0
	_, err := backoff.Retry(ctx, s.Get, backoff.WithBackOff(b), backoff.WithMaxTries(6))
	return err
}

func (Cenkalti5) OptionSlice(ctx context.Context, s Server) error {
	options := []backoff.RetryOption{backoff.WithMaxTries(3), backoff.WithNotify(func(error, time.Duration) {})}
	_, err := backoff.Retry(ctx, s.Get, options...)
	return err
}

func (Cenkalti5) Background(_ context.Context, s Server) error {
	_, err := backoff.Retry(context.Background(), s.Get, backoff.WithMaxTries(4))
	return err
}
