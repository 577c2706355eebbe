// Package savedmap reloads the service after a conflict but then lays the
// annotation map of the first copy over it, erasing what the other writer added.
package savedmap

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
)

func (l *Linker) NotePeers(ctx context.Context, svc *corev1.Service, peers []string) error {
	encoded, err := encodePeers(peers)
	if err != nil {
		return err
	}
	notes := svc.GetAnnotations()
	if notes == nil {
		notes = map[string]string{}
	}
	if notes[peersKey] == encoded {
		return nil
	}
	notes[peersKey] = encoded

	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		svc.SetAnnotations(notes)
		_, writeErr := l.services.Update(ctx, svc, metav1.UpdateOptions{}) // want "staleread: "
		if writeErr == nil {
			return nil
		}
		newer, err := l.services.Get(ctx, svc.Name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		svc = newer
		return writeErr
	})
}
