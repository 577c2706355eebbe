package libraries

import (
	"context"
	"time"

	"github.com/eapache/go-resiliency/retrier"
)

// Resiliency uses eapache/go-resiliency.
type Resiliency struct{}

func (Resiliency) Constant(_ context.Context, s Server) error {
	return retrier.New(retrier.ConstantBackoff(3, time.Second), nil).Run(s.Ping)
}

func (Resiliency) Exponential(ctx context.Context, s Server) error {
	return retrier.New(retrier.ExponentialBackoff(4, time.Second), nil).RunCtx(ctx, func(context.Context) error { return s.Ping() })
}

func (Resiliency) Limited(_ context.Context, s Server) error {
	return retrier.New(retrier.LimitedExponentialBackoff(5, time.Second, 3*time.Second), nil).Run(s.Ping)
}

func (Resiliency) Slice(_ context.Context, s Server) error {
	return retrier.New([]time.Duration{time.Second, 5 * time.Second, 2 * time.Second}, nil).Run(s.Ping)
}

func (Resiliency) NoWaits(_ context.Context, s Server) error {
	return retrier.New(nil, nil).Run(s.Ping)
}

func (Resiliency) Infinite(_ context.Context, s Server) error {
	return retrier.New(retrier.ConstantBackoff(1, time.Second), nil).WithInfiniteRetry().Run(s.Ping)
}

func (Resiliency) InfiniteRepeatsTheLastWait(_ context.Context, s Server) error {
	return retrier.New(retrier.ExponentialBackoff(3, time.Second), nil).WithInfiniteRetry().Run(s.Ping)
}

func (Resiliency) Jitter(_ context.Context, s Server) error {
	r := retrier.New(retrier.ConstantBackoff(3, time.Second), nil)
	r.SetJitter(0.25)
	return r.Run(s.Ping)
}
