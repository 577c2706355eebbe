// Package droppedresult: the result of the repeated call is not assigned,
// so the test below sees the file's nil error and a failed upload passes.
package droppedresult

import (
	"context"
	"fmt"
	"os"

	"github.com/sethvargo/go-retry"
)

// Load puts the images on the sign.
func Load(ctx context.Context, sign Sign, files []string) error {
	for slot, name := range files {
		image, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		retry.Do(ctx, schedule(), func(ctx context.Context) error { // want "^losterror: "
			return mark(sign.SetSlot(ctx, slot, image))
		})
		if err != nil {
			return fmt.Errorf("slot %d: %w", slot, err)
		}
	}
	return nil
}
