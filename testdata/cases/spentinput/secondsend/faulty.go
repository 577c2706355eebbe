// Package secondsend has no loop: after a dropped connection it passes the same
// request to Do once more, with a body that the first send has drained.
package secondsend

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"time"
)

func (w *TileWriter) Write(ctx context.Context, target string, tile []byte) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPut, target, bytes.NewReader(tile))
	if err != nil {
		return "", err
	}
	req.Header.Set("Content-Type", "image/png")

	resp, sendErr := w.hc.Do(req) // want "^spentinput: "
	if sendErr != nil {
		if lineDropped(sendErr) {
			if err := pause(ctx, 50*time.Millisecond); err != nil {
				return "", err
			}
			resp, sendErr = w.hc.Do(req)
		}
	}
	if sendErr != nil {
		return "", fmt.Errorf("writing %d bytes: %w", len(tile), sendErr)
	}
	return finish(resp)
}
