package libraries

import (
	"context"

	"github.com/cenkalti/backoff/v6"
)

// Cenkalti6 uses cenkalti/backoff v6.
type Cenkalti6 struct{}

func (Cenkalti6) Defaults(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get)
	return err
}

func (Cenkalti6) MaxTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(4))
	return err
}

func (Cenkalti6) ZeroTries(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxTries(0))
	return err
}

func (Cenkalti6) ZeroElapsed(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, s.Get, backoff.WithMaxElapsedTime(0))
	return err
}

func (Cenkalti6) Permanent(ctx context.Context, s Server) error {
	_, err := backoff.Retry(ctx, func() (string, error) {
		reply, err := s.Get()
		if err != nil {
			return "", backoff.Permanent(err)
		}
		return reply, nil
	})
	return err
}
