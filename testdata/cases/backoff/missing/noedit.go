package missing

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"sync"
	"time"
)

func retryAfter(resp *http.Response) time.Duration {
	pause, _ := time.ParseDuration(resp.Header.Get("Retry-After") + "s")
	return pause
}

// The pause needs a response, and the way that skips it has none.
func skipsWithoutResponse(url string) (*http.Response, error) {
	for range 6 { // want "skips"
		resp, err := http.Get(url)
		if err != nil {
			continue
		}
		if resp.StatusCode < 500 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(retryAfter(resp))
	}
	return nil, errors.New("gave up")
}

// A pause would have to heed ctx, and a return from it would leave the mutex locked.
func locked(ctx context.Context, mu *sync.Mutex, db *sql.DB) (err error) {
	mu.Lock()
	for range 10 { // want "at once"
		if err = db.PingContext(ctx); err == nil {
			break
		}
	}
	mu.Unlock()
	return err
}
