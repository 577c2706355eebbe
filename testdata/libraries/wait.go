package libraries

import (
	"context"
	"math"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
)

// Wait uses apimachinery's util/wait.
type Wait struct{}

func (Wait) Backoff(_ context.Context, s Server) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: 4, Duration: time.Second, Factor: 2}, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) BackoffWithContext(ctx context.Context, s Server) error {
	return wait.ExponentialBackoffWithContext(ctx, wait.Backoff{Steps: 4, Duration: time.Second, Factor: 2, Jitter: 0.5}, func(context.Context) (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) CapEndsTheLoop(_ context.Context, s Server) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: math.MaxInt32, Duration: time.Second, Factor: 2, Cap: 10 * time.Second}, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) CapNotReached(_ context.Context, s Server) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: 3, Duration: time.Second, Factor: 2, Cap: time.Minute}, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) HugeSteps(_ context.Context, s Server) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: math.MaxInt32, Duration: time.Second}, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) ErrorStops(_ context.Context, s Server) error {
	return wait.ExponentialBackoff(wait.Backoff{Steps: 4, Duration: time.Second}, func() (bool, error) {
		if err := s.Ping(); err != nil {
			return false, err
		}
		return true, nil
	})
}

func (Wait) UntilContextCancel(ctx context.Context, s Server) error {
	return wait.PollUntilContextCancel(ctx, time.Second, true, func(context.Context) (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) UntilContextTimeout(ctx context.Context, s Server) error {
	return wait.PollUntilContextTimeout(ctx, 2*time.Second, 9*time.Second, true, func(context.Context) (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) ZeroTimeoutExpires(ctx context.Context, s Server) error {
	return wait.PollUntilContextTimeout(ctx, time.Second, 0, true, func(context.Context) (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) Poll(_ context.Context, s Server) error {
	return wait.Poll(2*time.Second, 9*time.Second, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) ZeroTimeoutIsForever(_ context.Context, s Server) error {
	return wait.PollImmediate(time.Second, 0, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) PollWithContext(ctx context.Context, s Server) error {
	return wait.PollImmediateWithContext(ctx, time.Second, 0, func(context.Context) (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) Infinite(_ context.Context, s Server) error {
	return wait.PollImmediateInfinite(time.Second, func() (bool, error) { return s.Ping() == nil, nil })
}

func (Wait) UntilStop(ctx context.Context, s Server) error {
	return wait.PollImmediateUntil(time.Second, func() (bool, error) { return s.Ping() == nil, nil }, ctx.Done())
}

func (Wait) UntilNeverStop(_ context.Context, s Server) error {
	return wait.PollUntil(time.Second, func() (bool, error) { return s.Ping() == nil, nil }, wait.NeverStop)
}

func (Wait) UntilNil(_ context.Context, s Server) error {
	return wait.PollUntil(time.Second, func() (bool, error) { return s.Ping() == nil, nil }, nil)
}
