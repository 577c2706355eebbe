package libraries

import (
	"context"
	"time"

	"github.com/sethvargo/go-retry"
)

// Sethvargo uses sethvargo/go-retry.
type Sethvargo struct{}

func (Sethvargo) Constant(ctx context.Context, s Server) error {
	return retry.Constant(ctx, time.Second, func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) Exponential(ctx context.Context, s Server) error {
	return retry.Exponential(ctx, time.Second, func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) Fibonacci(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(6, retry.NewFibonacci(time.Second)), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) MaxRetries(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewExponential(time.Second)), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) ZeroRetries(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(0, retry.NewConstant(time.Second)), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) MaxDuration(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxDuration(20*time.Second, retry.NewExponential(time.Second)), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) CappedPauseIsNoCap(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithCappedDuration(5*time.Second, retry.NewExponential(time.Second)), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) Jitter(ctx context.Context, s Server) error {
	b := retry.NewConstant(time.Second)
	b = retry.WithJitter(100*time.Millisecond, b)
	b = retry.WithMaxRetries(3, b)
	return retry.Do(ctx, b, func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) JitterPercent(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.WithJitterPercent(10, retry.NewConstant(time.Second))), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) FullJitter(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.WithFullJitter(retry.NewExponential(time.Second))), func(context.Context) error { return retry.RetryableError(s.Ping()) })
}

func (Sethvargo) Unmarked(ctx context.Context, s Server) error {
	return retry.Do(ctx, retry.WithMaxRetries(3, retry.NewConstant(time.Second)), func(context.Context) error { return s.Ping() })
}
