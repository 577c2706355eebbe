package web

import (
	"bytes"
	"net/http"
	"time"
)

// Upload makes one reader for all of its attempts.
func Upload(url string, report []byte) error {
	body := bytes.NewReader(report)
	for attempt := 1; ; attempt++ {
		req, err := http.NewRequest(http.MethodPut, url, body)
		if err != nil {
			return err
		}
		resp, err := http.DefaultClient.Do(req)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		if resp.StatusCode != http.StatusServiceUnavailable || attempt == maxAttempts {
			return &statusError{resp.StatusCode}
		}
		time.Sleep(pause)
	}
}
