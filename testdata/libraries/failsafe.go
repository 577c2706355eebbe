package libraries

import (
	"context"
	"time"

	"github.com/failsafe-go/failsafe-go"
	"github.com/failsafe-go/failsafe-go/retrypolicy"
)

// Failsafe uses failsafe-go.
type Failsafe struct{}

func (Failsafe) Defaults(_ context.Context, s Server) error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).Run(s.Ping)
}

func (Failsafe) NoPolicy(_ context.Context, s Server) error {
	return failsafe.With[any]().Run(s.Ping)
}

func (Failsafe) Delay(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithDelay(time.Second).WithMaxRetries(4).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) Backoff(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithBackoff(time.Second, 5*time.Second).WithMaxAttempts(6).ReturnLastFailure().Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) BackoffFactor(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithBackoffFactor(time.Second, time.Minute, 3).WithJitterFactor(0.25).WithMaxAttempts(4).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) RandomDelay(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithRandomDelay(time.Second, 2*time.Second).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) ZeroRetries(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(0).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) UnlimitedRetries(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) ZeroAttemptsIsForever(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxAttempts(0).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) MaxDuration(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().WithMaxRetries(-1).WithDelay(2 * time.Second).WithMaxDuration(9 * time.Second).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) HandleIf(_ context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[any]().HandleIf(func(_ any, err error) bool { return err != nil }).OnFailure(func(failsafe.ExecutionEvent[any]) {}).Build()
	return failsafe.With(policy).Run(s.Ping)
}

func (Failsafe) Context(ctx context.Context, s Server) error {
	policy := retrypolicy.NewBuilder[string]().WithDelay(time.Second).Build()
	_, err := failsafe.With(policy).WithContext(ctx).OnDone(func(failsafe.ExecutionDoneEvent[string]) {}).Get(s.Get)
	return err
}

func (Failsafe) Compose(_ context.Context, s Server) error {
	return failsafe.With[any]().Compose(retrypolicy.NewWithDefaults[any]()).Run(s.Ping)
}

func (Failsafe) Async(_ context.Context, s Server) error {
	return failsafe.With(retrypolicy.NewWithDefaults[any]()).RunAsync(s.Ping).Error()
}
