package libraries

import (
	"context"
	"time"

	"github.com/googleapis/gax-go/v2"
	"google.golang.org/grpc/codes"
)

// Gax uses googleapis/gax-go.
type Gax struct{}

type countdown struct{ left int }

func (c *countdown) Retry(error) (time.Duration, bool) {
	c.left--
	return time.Second, c.left >= 0
}

func (Gax) NoRetryer(ctx context.Context, s Server) error {
	return gax.Invoke(ctx, func(context.Context, gax.CallSettings) error { return s.Ping() })
}

func (Gax) OnCodes(ctx context.Context, s Server) error {
	return gax.Invoke(ctx, func(context.Context, gax.CallSettings) error { return s.Ping() }, gax.WithRetry(func() gax.Retryer {
		return gax.OnCodes([]codes.Code{codes.Unavailable}, gax.Backoff{})
	}))
}

func (Gax) Timeout(ctx context.Context, s Server) error {
	return gax.Invoke(ctx, func(context.Context, gax.CallSettings) error { return s.Ping() }, gax.WithRetry(func() gax.Retryer {
		return gax.OnCodes([]codes.Code{codes.Unavailable}, gax.Backoff{})
	}), gax.WithTimeout(time.Minute))
}

func (Gax) ZeroTimeout(ctx context.Context, s Server) error {
	return gax.Invoke(ctx, func(context.Context, gax.CallSettings) error { return s.Ping() }, gax.WithRetry(func() gax.Retryer {
		return gax.OnCodes([]codes.Code{codes.Unavailable}, gax.Backoff{})
	}), gax.WithTimeout(0), gax.WithPath("/ping"))
}

func (Gax) OwnRetryer(ctx context.Context, s Server) error {
	return gax.Invoke(ctx, func(context.Context, gax.CallSettings) error { return s.Ping() }, gax.WithRetry(func() gax.Retryer { return &countdown{left: 2} }))
}
