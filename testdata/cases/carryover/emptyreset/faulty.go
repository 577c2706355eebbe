// Package emptyreset: the walk starts over after a conflict, but the callback
// that should clear the totals is empty, so early readings are counted twice.
package emptyreset

import (
	"context"
	"fmt"
)

func Summarise(ctx context.Context, src *Readings, month string) (Summary, error) {
	var (
		skipped int
		litres  = make(map[string]int64)
	)
	err := src.ForEach(ctx, month, func(r Reading) error {
		if r.Estimated {
			skipped++ // want "carryover: skipped"
			return nil
		}
		litres[r.District] += r.Litres // want "carryover: "
		return nil
	}, func() {})
	if err != nil {
		return Summary{}, fmt.Errorf("walk %s: %w", month, err)
	}
	return Summary{Litres: litres, Skipped: skipped}, nil
}
