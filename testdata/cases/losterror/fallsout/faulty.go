// Package fallsout: after five failures the loop just ends and
// the caller gets a validator with no fares and a nil error.
package fallsout

import "time"

// NewValidator returns a validator that knows the zone's fares.
func NewValidator(from Authority, zone string) (*Validator, error) {
	var err error
	v := &Validator{from: from, zone: zone}
	credit := startupRounds
	for credit > 0 {
		err = v.prime()
		if err == ErrNoSuchZone {
			return nil, err
		}
		if err != nil {
			credit--
			time.Sleep(startupGap)
			continue
		}
		break
	}
	return v, nil // want "^losterror: "
}
