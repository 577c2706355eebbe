// Package getabove reads, checks and edits the node above the conflict handler,
// so a heartbeat that lands in between defeats all of its tries.
package getabove

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

func SignOff(ctx context.Context, nodes coreclient.NodeInterface, names []string) error {
	var node *corev1.Node
	var err error
	for i := range names {
		node, err = nodes.Get(ctx, names[i], metav1.GetOptions{})
		if err != nil {
			return err
		}
		if signedOff(&node.Status) {
			continue
		}
		node.Status.Conditions = append(node.Status.Conditions, signature())

		err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
			_, err := nodes.UpdateStatus(ctx, node, metav1.UpdateOptions{}) // want "staleread: "
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
