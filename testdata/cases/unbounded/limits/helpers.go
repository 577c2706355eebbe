package limits

import (
	"errors"
	"time"
)

func Insist(op func() error) error {
	for { // want "no cap"
		err := op()
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
}

func Uncounted(op func() error) error {
	for left := maxTries; left > 0; { // want "unbounded"
		if op() == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return errors.New("out of attempts")
}

// RetryForever gets no edit: a cap would break its promise.
func RetryForever(op func() error) error {
	for { // want "no cap"
		err := op()
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
}
