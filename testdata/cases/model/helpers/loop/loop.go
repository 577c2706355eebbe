// Package loop holds the only loops of the helpers' fixtures.
package loop

import "time"

func Do(attempts int, attempt func() error) (err error) {
	for range attempts {
		if err = attempt(); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func Get[T any](attempt func() (T, error)) (value T, err error) {
	err = Do(3, func() error {
		value, err = attempt()
		return err
	})
	return value, err
}

type Policy struct{ Attempts int }

func (p *Policy) Run(attempt func() error) error { return Do(p.Attempts, attempt) }

// Once has a helper's signature, but no retry.
func Once(attempt func() error) error { return attempt() }
