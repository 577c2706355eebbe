// Package seekifable rewinds content that can seek but goes round again for any
// content, so a pipe or network stream is resent from wherever it stopped.
package seekifable

import (
	"context"
	"errors"
	"io"
	"time"
)

func (d *Depot) Deposit(ctx context.Context, key string, content io.Reader) (err error) {
	p := parcel{key: key, content: content}
	seeker, canRewind := p.content.(io.Seeker)

	for n := range maxSends {
		if canRewind {
			if _, err = seeker.Seek(0, io.SeekStart); err != nil {
				return err
			}
		}
		if err = d.put(ctx, p); !errors.Is(err, errOverloaded) { // want "^spentinput: "
			return err
		}
		if err := pause(ctx, 100*time.Millisecond<<n); err != nil {
			return err
		}
	}
	return err
}
