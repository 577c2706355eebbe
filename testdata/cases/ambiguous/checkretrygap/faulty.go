// Package checkretrygap exempts POST from resending only when an answer came. On a
// reset connection there is none, the POST goes again, and the asset is entered twice.
package checkretrygap

import (
	"context"
	"encoding/json"
	"net/http"

	"github.com/hashicorp/go-retryablehttp"
)

type Register struct {
	hc   *retryablehttp.Client
	base string
}

func NewRegister(base string) *Register {
	hc := retryablehttp.NewClient()
	hc.RetryMax = 5
	hc.CheckRetry = func(ctx context.Context, resp *http.Response, err error) (bool, error) {
		if err == nil {
			if m := resp.Request.Method; m == http.MethodPost || m == http.MethodPatch {
				return false, nil
			}
		}
		return retryablehttp.DefaultRetryPolicy(ctx, resp, err)
	}
	return &Register{hc: hc, base: base}
}

func (r *Register) Add(ctx context.Context, a Asset) error {
	return r.send(ctx, http.MethodPost, "/assets", a) // want "^ambiguous: "
}

func (r *Register) send(ctx context.Context, method, path string, v any) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	req, err := retryablehttp.NewRequestWithContext(ctx, method, r.base+path, body)
	if err != nil {
		return err
	}
	return outcome(r.hc.Do(req))
}
