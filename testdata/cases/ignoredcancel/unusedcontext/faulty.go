// Package unusedcontext: the helper accepts a context and never looks at
// it, so an interrupted import sleeps and calls on for minutes.
package unusedcontext

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Until calls step until it works.
func (s *Stubborn) Until(ctx context.Context, step func() error) (failed int, err error) {
	for i := 0; i < s.goes; i++ {
		if err = step(); err == nil {
			return failed, nil
		}
		if errors.Is(err, ErrMalformed) || errors.Is(err, context.Canceled) {
			return failed, err
		}
		failed++
		time.Sleep(s.pause(i)) // want "ctx"
	}
	return failed, fmt.Errorf("gave up: %w", err)
}
