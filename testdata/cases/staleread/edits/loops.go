package edits

import (
	"context"
	"fmt"
	"log"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

func Copied(ctx context.Context, api coreclient.NodeInterface, name string) error {
	node, err := api.Get(ctx, name, metav1.GetOptions{})
	if apierrors.IsNotFound(err) {
		return nil
	} else if err != nil {
		return fmt.Errorf("getting %s: %w", name, err)
	}
	updated := node.DeepCopy()
	updated.Spec.Unschedulable = true
	for attempt := 0; attempt < 5; attempt++ {
		if _, err = api.Update(ctx, updated, metav1.UpdateOptions{}); !apierrors.IsConflict(err) { // want "staleread: "
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func onConflict(write func() error) (err error) {
	for range 5 {
		if err = write(); !apierrors.IsConflict(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func HomeMade(ctx context.Context, api coreclient.NodeInterface, name, drop string) error {
	node, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	var kept []corev1.Taint
	for _, taint := range node.Spec.Taints {
		if taint.Key != drop {
			kept = append(kept, taint)
		}
	}
	node.Spec.Taints = kept
	if err := onConflict(func() error {
		_, err := api.Update(ctx, node, metav1.UpdateOptions{}) // want "staleread: "
		return err
	}); err != nil {
		return fmt.Errorf("untainting: %w", err)
	}
	log.Printf("untainted %s", node.Name)
	return nil
}

func Indexed(ctx context.Context, api coreclient.NodeInterface) error {
	nodes, err := api.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for i := range nodes.Items {
		node := &nodes.Items[i]
		if node.Spec.Unschedulable {
			continue
		}
		node.Spec.Unschedulable = true
		if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			_, err := api.Update(ctx, node, metav1.UpdateOptions{}) // want "staleread: "
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func Ranged(ctx context.Context, api coreclient.NodeInterface) error {
	nodes, err := api.List(ctx, metav1.ListOptions{})
	if err != nil {
		return err
	}
	for _, node := range nodes.Items {
		node.Labels["drained"] = "true"
		if err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
			_, err := api.Update(ctx, &node, metav1.UpdateOptions{}) // want "staleread: "
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

func GivenInLoop(ctx context.Context, api coreclient.NodeInterface, node *corev1.Node) error {
	node.Spec.Unschedulable = true
	var err error
	for range 5 {
		if _, err = api.Update(ctx, node, metav1.UpdateOptions{}); !apierrors.IsConflict(err) { // want "staleread: "
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func OldListOnReload(ctx context.Context, api coreclient.NodeInterface, name string, taint corev1.Taint) error {
	node, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	taints := append(node.Spec.Taints, taint)
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		latest, err := api.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		latest.Spec.Taints = taints
		_, err = api.Update(ctx, latest, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
}
