// Package hashingreader wraps the part in a hashing reader once. The bytes are all
// in memory, yet a second try reads on from where the first one stopped.
package hashingreader

import (
	"bytes"
	"context"
	"log"

	"github.com/avast/retry-go/v4"
)

func (u *Upload) sendPart(ctx context.Context, part int, data []byte) error {
	in := newSummer(bytes.NewReader(data))

	err := retry.Do(func() error {
		log.Printf("part %d: %d bytes", part, len(data))
		return u.slots.PutPart(ctx, part, in) // want "^spentinput: "
	}, retry.Context(ctx), retry.Attempts(5), retry.RetryIf(slotExpired))
	if err != nil {
		return err
	}
	u.sums[part] = in.sum()
	return nil
}
