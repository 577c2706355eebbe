package shapes

import (
	"bytes"
	"context"
	"errors"
	"hash"
	"io"
	"time"

	"github.com/cenkalti/backoff/v4"
)

// A second reader would feed the same hash twice.
func Hashed(ctx context.Context, s Store, data []byte, sum hash.Hash, policy backoff.BackOff) error {
	body := io.TeeReader(bytes.NewReader(data), sum)
	return backoff.Retry(func() error {
		return s.Put(ctx, "state", body) // want "^spentinput: "
	}, policy)
}

// The stream may not fit in memory.
func Unbounded(ctx context.Context, s Store, body io.Reader, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		return s.Put(ctx, "state", body) // want "^spentinput: "
	}, policy)
}

// The next name relies on finding the buffer empty.
func Reused(ctx context.Context, s Store, names []string, policy backoff.BackOff) error {
	var buf bytes.Buffer
	for _, name := range names {
		buf.WriteString(name)
		if err := backoff.Retry(func() error { return s.Put(ctx, name, &buf) }, policy); err != nil { // want "^spentinput: "
			return err
		}
	}
	return nil
}

// A timeout of the attempt's own would end before the content is read.
func StillReading(ctx context.Context, s Store) ([]byte, error) {
	callCtx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	var content io.ReadCloser
	var err error
	for range 3 {
		content, err = s.GetReader(callCtx, "dump") // want "^spentinput: "
		if !errors.Is(err, context.DeadlineExceeded) {
			break
		}
		time.Sleep(time.Second)
	}
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(content)
}
