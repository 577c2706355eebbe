// Package nestedfield: the constructor already wraps the warehouse in eight
// tries, so each lookup sends sixty-four calls to a service that is down.
package nestedfield

import (
	"context"
	"errors"
)

// InStock reports whether an article can be sold.
func (s *Shop) InStock(ctx context.Context, sku string) (bool, error) {
	for n := 1; ; n++ { // want "64"
		have, err := s.remote.Count(ctx, sku)
		if err == nil {
			return have > 0, nil
		}
		if !errors.Is(err, ErrUnavailable) || n >= 8 {
			return false, err
		}
		if err := nap(ctx); err != nil {
			return false, err
		}
	}
}
