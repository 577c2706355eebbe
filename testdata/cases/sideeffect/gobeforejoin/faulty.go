// Package gobeforejoin starts its consumer ahead of the call that may fail. Each
// failed join leaves another consumer running, and tasks lose their order.
package gobeforejoin

import (
	"context"

	"github.com/avast/retry-go/v4"
)

func (w *Worker) Start(ctx context.Context) error {
	return retry.Do(
		func() error { return w.bringUp(ctx) }, // want "sideeffect: "
		retry.Context(ctx),
		retry.Attempts(6),
		retry.RetryIf(unreachable),
	)
}

func (w *Worker) bringUp(ctx context.Context) error {
	go w.consume(ctx)
	return w.coord.Join(ctx, w.name)
}
