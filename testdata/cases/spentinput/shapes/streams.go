package shapes

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func File(c *http.Client, url, path string, policy backoff.BackOff) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return backoff.Retry(func() error {
		req, err := http.NewRequest(http.MethodPut, url, file)
		if err != nil {
			return err
		}
		return outcome(c.Do(req)) // want "^spentinput: "
	}, policy)
}

func CallersRequest(c *http.Client, req *http.Request) error {
	for attempt := 1; ; attempt++ {
		err := outcome(c.Do(req)) // want "^spentinput: "
		if err == nil || attempt == 3 {
			return err
		}
		time.Sleep(time.Second)
	}
}

type Transport struct{ Next http.RoundTripper }

func (t Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := t.Next.RoundTrip(req) // want "^spentinput: "
		if err != nil || resp.StatusCode != http.StatusServiceUnavailable || attempt == 3 {
			return resp, err
		}
		resp.Body.Close()
		time.Sleep(time.Second)
	}
}

func InChunks(ctx context.Context, s Store, src io.Reader, chunks int, policy backoff.BackOff) (err error) {
	for range chunks {
		err = backoff.Retry(func() error {
			var chunk bytes.Buffer
			if _, err := io.CopyN(&chunk, src, 1024); err != nil { // want "^spentinput: "
				return err
			}
			return s.PutBytes(ctx, "chunk", chunk.Bytes())
		}, policy)
		if err != nil {
			return err
		}
	}
	return nil
}

func ReadInAttempt(ctx context.Context, s Store, src io.Reader, policy backoff.BackOff) error {
	err := backoff.Retry(func() error {
		data, err := io.ReadAll(src) // want "^spentinput: "
		if err != nil {
			return backoff.Permanent(fmt.Errorf("reading the dump: %w", err))
		}
		return s.PutBytes(ctx, "dump", data)
	}, policy)
	if err != nil {
		return fmt.Errorf("storing the dump: %w", err)
	}
	return nil
}

func Received(ctx context.Context, s Store, jobs <-chan []byte, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		job := <-jobs // want "^spentinput: "
		return s.PutBytes(ctx, "job", job)
	}, policy)
}

func TimeoutInCallback(ctx context.Context, s Store, data []byte) error {
	callCtx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	return backoff.Retry(func() error {
		err := s.PutBytes(callCtx, "dump", data) // want "^spentinput: "
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
}

func TimeoutInHeader(ctx context.Context, s Store, data []byte) (err error) {
	callCtx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	for range 3 {
		if err = s.PutBytes(callCtx, "dump", data); !errors.Is(err, context.DeadlineExceeded) { // want "^spentinput: "
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}
