// Package anymethod resends after a 5xx or a lost answer whatever the method is.
// A reply that was saved before the gateway failed reaches the customer twice.
package anymethod

import (
	"context"
	"net/http"
	"time"
)

func (d *Desk) Reply(ctx context.Context, ticket, text string) error {
	return d.call(ctx, http.MethodPost, "/tickets/"+ticket+"/replies", []byte(text)) // want "^ambiguous: "
}

func (d *Desk) Rename(ctx context.Context, ticket, title string) error {
	return d.call(ctx, http.MethodPut, "/tickets/"+ticket+"/title", []byte(title))
}

func (d *Desk) call(ctx context.Context, method, path string, body []byte) error {
	for sent := 1; ; sent++ {
		code, err := d.once(ctx, method, path, body)
		if err == nil || !d.worthResending(sent, code) {
			return err
		}
		if err := pause(ctx, time.Duration(sent)*time.Second); err != nil {
			return err
		}
	}
}

func (d *Desk) worthResending(sent, code int) bool {
	return sent < d.maxSends && (code == 0 || code == http.StatusTooManyRequests || code >= 500)
}
