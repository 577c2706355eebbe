// Package switchcontinue is a transport that drops a 429 or 5xx answer without
// closing it. Each one pins a connection for good.
package switchcontinue

import (
	"log"
	"net/http"
	"time"
)

type Patient struct{ settings }

func (t *Patient) RoundTrip(req *http.Request) (resp *http.Response, err error) {
	if !plainRead(req) {
		return t.next.RoundTrip(req)
	}
	sent := 0
	for {
		if sent > 0 {
			if err := pause(req.Context(), t.gap*time.Duration(sent)); err != nil {
				return nil, err
			}
		}
		resp, err = t.next.RoundTrip(req) // want "^attemptleak: "
		sent++
		if err != nil || sent > t.extra {
			return
		}
		switch code := resp.StatusCode; {
		case code == http.StatusTooManyRequests, code >= 500:
			log.Printf("%s answered %d, going again", req.URL.Path, code)
			continue
		default:
			return
		}
	}
}
