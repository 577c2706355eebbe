package libraries

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
)

// Avast4 uses avast/retry-go v4.
type Avast4 struct{}

func (Avast4) Defaults(_ context.Context, s Server) error {
	return retry.Do(s.Ping)
}

func (Avast4) Attempts(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Attempts(3), retry.LastErrorOnly(true))
}

func (Avast4) ZeroAttempts(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Attempts(0), retry.MaxDelay(time.Minute))
}

func (Avast4) Context(ctx context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Context(ctx))
}

func (Avast4) FixedDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Delay(time.Second), retry.DelayType(retry.FixedDelay))
}

func (Avast4) Unrecoverable(_ context.Context, s Server) error {
	return retry.Do(func() error {
		if err := s.Ping(); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

func (Avast4) UntilSucceeded(ctx context.Context, s Server) error {
	return retry.Do(s.Ping, retry.UntilSucceeded(), retry.MaxDelay(time.Minute), retry.Context(ctx))
}

func (Avast4) NoCeiling(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Attempts(0))
}

func (Avast4) BackOffDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.DelayType(retry.BackOffDelay), retry.Delay(time.Second), retry.MaxDelay(5*time.Second))
}

func (Avast4) UnusedJitter(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.DelayType(retry.FixedDelay), retry.MaxJitter(time.Second))
}

func (Avast4) ZeroDelayStillPauses(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Delay(0), retry.Attempts(3))
}

func (Avast4) ZeroFixedDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Delay(0), retry.DelayType(retry.FixedDelay))
}

func (Avast4) RandomDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.DelayType(retry.RandomDelay), retry.Delay(time.Hour))
}

func (Avast4) CombinedDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.DelayType(retry.CombineDelay(retry.FixedDelay, retry.RandomDelay)), retry.Delay(time.Second))
}

func (Avast4) RetryIfOverridesUnrecoverable(_ context.Context, s Server) error {
	return retry.Do(func() error {
		if err := s.Ping(); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	}, retry.RetryIf(func(error) bool { return true }))
}

func (Avast4) WithData(_ context.Context, s Server) error {
	_, err := retry.DoWithData(s.Get, retry.Attempts(4))
	return err
}
