package libraries

import (
	"context"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
)

// Cenkalti4 uses cenkalti/backoff v4.
type Cenkalti4 struct{}

func (Cenkalti4) Defaults(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.NewExponentialBackOff())
}

func (Cenkalti4) Context(ctx context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func (Cenkalti4) MaxRetries(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 4))
}

func (Cenkalti4) ZeroRetries(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 0))
}

func (Cenkalti4) ContextInsideMaxRetries(ctx context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithMaxRetries(backoff.WithContext(backoff.NewConstantBackOff(time.Second), ctx), 3))
}

func (Cenkalti4) ElapsedCapBeforeCount(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithMaxRetries(backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(time.Minute), backoff.WithRandomizationFactor(0)), 100))
}

func (Cenkalti4) ZeroElapsedField(_ context.Context, s Server) error {
	b := backoff.NewExponentialBackOff()
	b.MaxElapsedTime = 0
	return backoff.Retry(s.Ping, b)
}

func (Cenkalti4) ZeroElapsedOption(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.NewExponentialBackOff(backoff.WithMaxElapsedTime(0)))
}

func (Cenkalti4) Options(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.NewExponentialBackOff(
		backoff.WithInitialInterval(time.Second),
		backoff.WithMultiplier(3),
		backoff.WithMaxInterval(20*time.Second),
		backoff.WithRandomizationFactor(0),
		backoff.WithMaxElapsedTime(2*time.Minute),
	))
}

func (Cenkalti4) Fields(_ context.Context, s Server) error {
	b := backoff.NewExponentialBackOff()
	b.InitialInterval = time.Second
	b.Multiplier = 2
	b.RandomizationFactor = 0
	b.MaxElapsedTime = 20 * time.Second
	return backoff.Retry(s.Ping, b)
}

func (Cenkalti4) Constant(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.NewConstantBackOff(time.Second))
}

func (Cenkalti4) Zero(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, &backoff.ZeroBackOff{})
}

func (Cenkalti4) Stop(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, &backoff.StopBackOff{})
}

func (Cenkalti4) Literal(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, &backoff.ExponentialBackOff{
		InitialInterval: time.Second, Multiplier: 2, MaxInterval: 4 * time.Second, MaxElapsedTime: time.Minute,
		Stop: backoff.Stop, Clock: backoff.SystemClock,
	})
}

// LiteralWithoutStop spins when its time is up.
func (Cenkalti4) LiteralWithoutStop(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, &backoff.ExponentialBackOff{
		InitialInterval: time.Second, Multiplier: 2, MaxInterval: 4 * time.Second, MaxElapsedTime: time.Minute,
		Clock: backoff.SystemClock,
	})
}

// LiteralWithoutMaxInterval pauses only once.
func (Cenkalti4) LiteralWithoutMaxInterval(_ context.Context, s Server) error {
	return backoff.Retry(s.Ping, backoff.WithMaxRetries(&backoff.ExponentialBackOff{
		InitialInterval: time.Second, Multiplier: 2, Stop: backoff.Stop, Clock: backoff.SystemClock,
	}, 4))
}

func (Cenkalti4) NotifyWithData(_ context.Context, s Server) error {
	_, err := backoff.RetryNotifyWithData(s.Get, backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 2), func(error, time.Duration) {})
	return err
}

func (Cenkalti4) Permanent(_ context.Context, s Server) error {
	return backoff.Retry(func() error {
		if err := s.Ping(); err != nil {
			return fmt.Errorf("ping: %w", backoff.Permanent(err))
		}
		return nil
	}, backoff.NewExponentialBackOff())
}

func (Cenkalti4) PermanentOfAnotherMajor(_ context.Context, s Server) error {
	return backoff.Retry(func() error {
		if err := s.Ping(); err != nil {
			return backoff5.Permanent(err)
		}
		return nil
	}, backoff.NewExponentialBackOff())
}
