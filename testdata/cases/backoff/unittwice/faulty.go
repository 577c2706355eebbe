// Package unittwice: a value that is already a duration is multiplied by a
// second again, so the two-second pause lasts some sixty years.
package unittwice

import (
	"errors"
	"time"
)

// Collect returns the result for a sample.
func (c *Courier) Collect(sample string) (string, error) {
	for n := 1; ; n++ { // want "unit again"
		res, err := c.lab.Result(sample)
		if !errors.Is(err, ErrBusy) || n >= c.visits {
			return res, err
		}
		c.linger()
	}
}

func (c *Courier) linger() {
	time.Sleep(c.rest * time.Second)
}
