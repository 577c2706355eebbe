// Package web retries its HTTP requests wrongly, in a different way in each file.
package web

import (
	"fmt"
	"net/http"
	"time"
)

const (
	maxAttempts = 3
	pause       = 10 * time.Millisecond
)

// statusError is an answer other than 200.
type statusError struct{ code int }

func (e *statusError) Error() string { return fmt.Sprintf("status %d", e.code) }

func get(url string) error {
	resp, err := http.Get(url)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	if resp.StatusCode != http.StatusOK {
		return &statusError{resp.StatusCode}
	}
	return nil
}
