// Package listitem writes back an element of a list taken at the start. A claim
// that changed since the listing conflicts on every pass and keeps its finalizer.
package listitem

import (
	"context"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

func ReleaseAll(ctx context.Context, api coreclient.PersistentVolumeClaimInterface) error {
	claims, err := api.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	var failures []error
	for _, claim := range claims.Items {
		err := retry.OnError(briefly, passing, func() error {
			dropFinalizer(&claim, holdFinalizer)
			if _, err := api.Update(ctx, &claim, metav1.UpdateOptions{}); err != nil { // want "staleread: "
				return fmt.Errorf("releasing %s: %w", claim.Name, err)
			}
			return nil
		})
		if err != nil {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}
