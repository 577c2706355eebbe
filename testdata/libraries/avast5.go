package libraries

import (
	"context"
	"time"

	"github.com/avast/retry-go/v5"
)

// Avast5 uses avast/retry-go v5.
type Avast5 struct{}

func (Avast5) Defaults(_ context.Context, s Server) error {
	return retry.New().Do(s.Ping)
}

func (Avast5) Attempts(_ context.Context, s Server) error {
	return retry.New(retry.Attempts(3), retry.LastErrorOnly(true)).Do(s.Ping)
}

func (Avast5) ZeroAttempts(_ context.Context, s Server) error {
	return retry.New(retry.Attempts(0), retry.MaxDelay(time.Minute)).Do(s.Ping)
}

func (Avast5) Context(ctx context.Context, s Server) error {
	return retry.New(retry.Context(ctx)).Do(s.Ping)
}

func (Avast5) FixedDelay(_ context.Context, s Server) error {
	return retry.New(retry.Delay(time.Second), retry.DelayType(retry.FixedDelay)).Do(s.Ping)
}

func (Avast5) Unrecoverable(_ context.Context, s Server) error {
	return retry.New().Do(func() error {
		if err := s.Ping(); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}

func (Avast5) WithData(_ context.Context, s Server) error {
	retrier := retry.NewWithData[string](retry.Attempts(4))
	_, err := retrier.Do(s.Get)
	return err
}
