// Package labelalias resends the caller's pod after a conflict. It still has
// the old resource version, so every further write conflicts too.
package labelalias

import (
	"context"
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/util/retry"
)

func (p *Placer) StampLocation(ctx context.Context, pod *corev1.Pod) error {
	ns, labels := pod.GetNamespace(), pod.GetLabels()
	if labels == nil {
		return fmt.Errorf("pod %s/%s is not managed", ns, pod.Name)
	}
	zone, rack, err := p.inv.Locate(ctx, pod.Spec.NodeName)
	if err != nil {
		return err
	}
	if labels[zoneLabel] == zone && labels[rackLabel] == rack {
		return nil
	}
	putIfSet(labels, zoneLabel, zone)
	putIfSet(labels, rackLabel, rack)

	return retry.RetryOnConflict(retry.DefaultBackoff, func() error {
		_, err := p.core.Pods(ns).Update(ctx, pod, metav1.UpdateOptions{}) // want "staleread: "
		if err != nil {
			log.Printf("stamping %s/%s: %v", ns, pod.Name, err)
			return err
		}
		return nil
	})
}
