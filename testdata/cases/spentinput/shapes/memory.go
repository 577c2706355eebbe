package shapes

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func SameRequest(c *http.Client, url string, data []byte) error {
	req, err := http.NewRequest(http.MethodPut, url, bytes.NewReader(data))
	if err != nil {
		return err
	}
	for range 3 {
		if err = outcome(c.Do(req)); err == nil { // want "^spentinput: "
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func OptionalBody(c *http.Client, url string, data []byte, policy backoff.BackOff) error {
	var body io.Reader
	if len(data) > 0 {
		body = bytes.NewReader(data)
	}
	req, err := http.NewRequest(http.MethodPut, url, body)
	if err != nil {
		return err
	}
	return backoff.Retry(func() error {
		return outcome(c.Do(req)) // want "^spentinput: "
	}, policy)
}

func SameReader(c *http.Client, url, text string) (err error) {
	// The server wants plain text.
	body := strings.NewReader(text)
	for range 3 {
		var req *http.Request
		if req, err = http.NewRequest(http.MethodPut, url, body); err != nil {
			return err
		}
		if err = outcome(c.Do(req)); err == nil { // want "^spentinput: "
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func Encoded(ctx context.Context, s Store, v any, policy backoff.BackOff) error {
	var buf bytes.Buffer
	if err := json.NewEncoder(&buf).Encode(v); err != nil {
		return err
	}
	return backoff.Retry(func() error {
		return s.Put(ctx, "state", &buf) // want "^spentinput: "
	}, policy)
}

func InArguments(ctx context.Context, s Store, data []byte) (err error) {
	object := &Object{
		Name: "report",
		Body: bytes.NewReader(data),
	}
	for range 3 {
		if err = s.PutObject(ctx, object); !errors.Is(err, ErrBusy) { // want "^spentinput: "
			return err
		}
		time.Sleep(time.Second)
	}
	return err
}

func NamedCallback(ctx context.Context, s Store, data []byte, policy backoff.BackOff) error {
	body := bytes.NewBuffer(data)
	put := func() error {
		return s.Put(ctx, "state", body) // want "^spentinput: "
	}
	return backoff.Retry(put, policy)
}

// The header has been read off, so a new reader would start too early.
func AfterHeader(ctx context.Context, s Store, data []byte, policy backoff.BackOff) error {
	body := bytes.NewReader(data)
	if _, err := body.ReadByte(); err != nil {
		return err
	}
	return backoff.Retry(func() error {
		return s.Put(ctx, "state", body) // want "^spentinput: "
	}, policy)
}
