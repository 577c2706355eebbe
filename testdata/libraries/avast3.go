package libraries

import (
	"context"
	"time"

	"github.com/avast/retry-go"
)

// Avast3 uses avast/retry-go v3.
type Avast3 struct{}

func (Avast3) Defaults(_ context.Context, s Server) error {
	return retry.Do(s.Ping)
}

func (Avast3) Attempts(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Attempts(3), retry.LastErrorOnly(true))
}

func (Avast3) ZeroAttempts(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Attempts(0), retry.MaxDelay(time.Minute))
}

func (Avast3) Context(ctx context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Context(ctx))
}

func (Avast3) FixedDelay(_ context.Context, s Server) error {
	return retry.Do(s.Ping, retry.Delay(time.Second), retry.DelayType(retry.FixedDelay))
}

func (Avast3) Unrecoverable(_ context.Context, s Server) error {
	return retry.Do(func() error {
		if err := s.Ping(); err != nil {
			return retry.Unrecoverable(err)
		}
		return nil
	})
}
