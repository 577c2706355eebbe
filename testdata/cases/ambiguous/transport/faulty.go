// Package transport: the transport sends any request again when the connection
// broke, also a POST that the carrier has acted on, so two labels are bought.
package transport

import (
	"bytes"
	"context"
	"net/http"
	"strings"
)

type sturdy struct{ next http.RoundTripper }

func (t sturdy) RoundTrip(req *http.Request) (*http.Response, error) {
	payload, err := drain(req)
	if err != nil {
		return nil, err
	}
	for n := 1; ; n++ {
		resp, err := t.next.RoundTrip(withPayload(req, payload)) // want "^ambiguous: "
		if err == nil || n > extraSends {
			return resp, err
		}
		switch text := err.Error(); {
		case strings.Contains(text, "connection refused"):
		case strings.Contains(text, "EOF"), strings.Contains(text, "connection reset"):
		default:
			return nil, err
		}
		if err := idle(req.Context(), n); err != nil {
			return nil, err
		}
	}
}

func BuyLabel(ctx context.Context, carrier string, parcel []byte) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodPost, carrier+"/labels", bytes.NewReader(parcel))
	if err != nil {
		return nil, err
	}
	hc := http.Client{Transport: sturdy{http.DefaultTransport}}
	return hc.Do(req)
}
