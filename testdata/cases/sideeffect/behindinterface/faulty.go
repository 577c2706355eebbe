// Package behindinterface announces a result from a stage that runs, behind an
// interface, ahead of a write that may conflict. Each conflict repeats the message.
package behindinterface

import (
	"context"

	"github.com/nats-io/nats.go"
	corev1 "k8s.io/api/core/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
)

type announcingStage struct{ bus *nats.Conn }

func (s *announcingStage) Advance(cm *corev1.ConfigMap) (bool, error) {
	if !graded(cm) {
		return false, nil
	}
	return true, s.conclude(cm)
}

func (s *announcingStage) conclude(cm *corev1.ConfigMap) error {
	cm.Data[stageKey] = "graded"
	return s.bus.Publish("review.graded", []byte(cm.Name))
}

func Reconcile(ctx context.Context, api coreclient.ConfigMapInterface, bus *nats.Conn, name string) error {
	_, err := drive(ctx, api, name, &announcingStage{bus: bus}) // want "sideeffect: "
	return err
}
