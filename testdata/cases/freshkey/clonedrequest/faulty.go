// Package clonedrequest fills in a missing idempotency key on a private copy. The
// interceptor replays the original, which gets another key and starts a second render.
package clonedrequest

import (
	"context"

	"github.com/google/uuid"
)

func (f *Front) Render(ctx context.Context, req *RenderRequest) (any, error) {
	return intercept(ctx, req, f.handleRender) // want "^freshkey: "
}

func (f *Front) handleRender(ctx context.Context, in any) (any, error) {
	req := in.(*RenderRequest).Clone()
	normalize(req)
	return f.farm.StartRender(ctx, req)
}

func normalize(req *RenderRequest) {
	if req.IdempotencyKey == "" {
		req.IdempotencyKey = uuid.NewString()
	}
	req.Frames = max(req.Frames, 1)
}
