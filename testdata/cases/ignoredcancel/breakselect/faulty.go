// Package breakselect: the break leaves only the select, so after the
// context ends all remaining calls are still made, back to back.
package breakselect

import (
	"context"
	"errors"
	"fmt"
	"time"
)

// Thumb returns a preview.
func (g *Gallery) Thumb(ctx context.Context, id string) (img []byte, err error) {
	for i := 0; ; i++ {
		img, err = g.Studio.Preview(id)
		if !errors.Is(err, ErrRendering) {
			return img, err
		}
		if g.Extra-i <= 0 {
			break
		}
	waiting:
		select {
		case <-ctx.Done():
			break waiting
		case <-time.After(breather): // want "ctx"
		}
	}
	return nil, fmt.Errorf("preview %s: %w", id, err)
}
