// Package decoratedstream forwards the caller's reader to the wrapped shelf on each
// pass, so an output whose first upload broke half-way is shelved truncated.
package decoratedstream

import (
	"context"
	"errors"
	"fmt"
	"io"
)

var _ Shelf = (*Sturdy)(nil)

// Put stores the content of r under digest.
func (s *Sturdy) Put(ctx context.Context, digest string, r io.Reader) error {
	if digest == "" {
		return errors.New("empty digest")
	}
	return s.insist(ctx, fmt.Sprintf("put %s", digest), func() error {
		return s.Shelf.Put(ctx, digest, r) // want "^spentinput: "
	})
}
