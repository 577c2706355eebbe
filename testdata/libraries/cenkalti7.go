package libraries

import (
	"context"

	"github.com/cenkalti/backoff/v7"
)

// Cenkalti7 uses cenkalti/backoff v7.
type Cenkalti7 struct{}

func (Cenkalti7) Defaults(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get)
	return err
}

func (Cenkalti7) MaxTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(4))
	return err
}

func (Cenkalti7) ZeroTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(0))
	return err
}

func (Cenkalti7) ZeroElapsed(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxElapsedTime(0))
	return err
}

func (Cenkalti7) Permanent(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, func() (string, error) {
		reply, err := s.Get()
		if err != nil {
			return "", backoff.Permanent(err)
		}
		return reply, nil
	})
	return err
}
