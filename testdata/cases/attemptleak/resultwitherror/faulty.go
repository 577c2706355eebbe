// Package resultwitherror returns an open response together with an error. The
// library discards all but the last, so the caller can close only that one.
package resultwitherror

import (
	"context"
	"fmt"
	"net/http"

	"github.com/cenkalti/backoff/v5"
)

func (c *Catalog) Cover(ctx context.Context, isbn string) ([]byte, error) {
	return readAll(persevere(ctx, func() (*http.Response, error) {
		return c.get(ctx, "/covers/"+isbn) // want "^attemptleak: "
	}))
}

func persevere(ctx context.Context, op func() (*http.Response, error)) (*http.Response, error) {
	return backoff.Retry(ctx, func() (*http.Response, error) {
		resp, err := op()
		if err != nil {
			return nil, backoff.Permanent(err)
		}
		if !busy(resp.StatusCode) {
			return resp, nil
		}
		return resp, fmt.Errorf("catalog answered %d", resp.StatusCode)
	}, backoff.WithMaxTries(4))
}
