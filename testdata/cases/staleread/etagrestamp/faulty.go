// Package etagrestamp copies the newest ETag onto a policy read earlier. The write
// then succeeds and silently undoes the grant or revocation it had collided with.
package etagrestamp

import (
	"context"
	"slices"

	"github.com/avast/retry-go/v4"
)

func Grant(ctx context.Context, api Policies, bucket, reader string) error {
	policy, err := api.GetPolicy(ctx, bucket)
	if err != nil {
		return err
	}
	if slices.Contains(policy.Readers, reader) {
		return nil
	}
	policy.Readers = append(policy.Readers, reader)

	return retry.Do(func() error {
		latest, err := api.GetPolicy(ctx, bucket)
		if err != nil {
			return err
		}
		policy.ETag = latest.ETag
		return api.SetPolicy(ctx, bucket, policy) // want "staleread: "
	}, retry.Context(ctx), retry.Attempts(4), retry.RetryIf(tagMoved))
}
