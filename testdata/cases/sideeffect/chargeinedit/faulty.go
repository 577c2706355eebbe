// Package chargeinedit posts a charge from the callback that edits the status. A
// conflict on the write that follows runs the callback again and bills the run twice.
package chargeinedit

import (
	"context"
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"
)

func (r *Runner) Finish(ctx context.Context, run string, spent time.Duration) error {
	if err := r.state.Apply(ctx, run, func(pod *corev1.Pod) error {
		return r.markDone(ctx, pod, spent) // want "sideeffect: "
	}); err != nil {
		return fmt.Errorf("finishing %s: %w", run, err)
	}
	return nil
}

func (r *Runner) markDone(ctx context.Context, pod *corev1.Pod, spent time.Duration) error {
	if pod.Status.Phase != corev1.PodRunning {
		return fmt.Errorf("run is %s", pod.Status.Phase)
	}
	pod.Status.Phase = corev1.PodSucceeded
	pod.Status.Message = "took " + spent.String()
	if err := r.meter.Charge(ctx, pod.Name, spent); err != nil {
		pod.Status.Reason = "NotBilled"
	}
	return nil
}
