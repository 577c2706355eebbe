// Package shadowedinif: the second call's error lives only inside the if
// block, so when that call fails in every round the lamp reports success.
package shadowedinif

import "time"

// Sync sets the lamp's clock.
func (l *Lamp) Sync() error {
	round := 0
	for {
		lamps, err := l.Mesh.Neighbours()
		if err == nil {
			now, err := l.Mesh.Clock(lamps)
			if err == nil {
				l.Now = now
				return nil
			}
		}
		round++
		if round >= maxRounds {
			return err // want "^losterror: "
		}
		time.Sleep(roundGap)
	}
}
