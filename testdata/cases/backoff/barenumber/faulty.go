// Package barenumber: the pause is meant in milliseconds but has no unit,
// so it is 500 nanoseconds and all six probes fall in the same instant.
package barenumber

import (
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

const probeGapMillis = 500

var probing = wait.Backoff{
	Steps:    6,
	Duration: probeGapMillis,
	Factor:   2,
}

// Online gives the locker some seconds to come up.
func (l *Locker) Online() error {
	return retry.OnError(probing, netTrouble, l.ping) // want "no unit"
}
