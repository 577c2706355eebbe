package libraries

import (
	"context"
	"net/http"
	"time"

	"github.com/hashicorp/go-retryablehttp"
)

// RetryableHTTP uses hashicorp/go-retryablehttp.
type RetryableHTTP struct{}

// address is never dialled: the server's client answers in memory.
const address = "http://server.test/"

func (RetryableHTTP) Defaults(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	resp, err := client.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) Fields(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	client.RetryMax = 6
	client.RetryWaitMin = 100 * time.Millisecond
	client.RetryWaitMax = time.Second
	resp, err := client.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) ZeroRetries(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	client.RetryMax = 0
	resp, err := client.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) NegativeRetries(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	client.RetryMax = -1
	resp, err := client.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) OwnBackoff(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	client.Backoff = retryablehttp.LinearJitterBackoff
	client.RetryWaitMin = time.Second
	resp, err := client.Get(address)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) Post(_ context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	resp, err := client.Post(address, "text/plain", []byte("ping"))
	if err != nil {
		return err
	}
	return resp.Body.Close()
}

func (RetryableHTTP) RequestContext(ctx context.Context, s Server) error {
	client := retryablehttp.NewClient()
	client.HTTPClient, client.Logger = s.Client(), nil
	req, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	resp, err := client.Do(req)
	if err != nil {
		return err
	}
	return resp.Body.Close()
}
