// Package writeonlywrapper repeats only the write half of a read-modify-write.
// One conflict makes every remaining round fail in the same way.
package writeonlywrapper

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
)

func Allow(api coreclient.ConfigMapInterface, cidr string, p *Patience) error {
	ranges, cm, err := readAllowlist(api)
	if err != nil {
		return err
	}
	if !slices.Contains(ranges, cidr) {
		ranges = append(ranges, cidr)
	}
	if p != nil {
		return writeAllowlistPatiently(api, ranges, cm, p)
	}
	return writeAllowlist(api, ranges, cm)
}

func writeAllowlistPatiently(api coreclient.ConfigMapInterface, ranges []string, cm *corev1.ConfigMap, p *Patience) error {
	round := 0
	for {
		err := writeAllowlist(api, ranges, cm) // want "staleread: "
		if apierrors.IsConflict(err) && round < p.Rounds {
			round++
			time.Sleep(time.Duration(round) * p.Step)
			continue
		}
		return err
	}
}
