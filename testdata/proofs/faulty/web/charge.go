package web

import (
	"crypto/rand"
	"net/http"
	"strings"
	"time"
)

// Charge makes an idempotency key for each attempt.
func Charge(url, order string) error {
	for attempt := 1; ; attempt++ {
		req, err := http.NewRequest(http.MethodPost, url, strings.NewReader(order))
		if err != nil {
			return err
		}
		req.Header.Set("Idempotency-Key", rand.Text())
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		if resp.StatusCode < http.StatusInternalServerError || attempt == maxAttempts {
			return &statusError{resp.StatusCode}
		}
		time.Sleep(pause)
	}
}
