// Package retryingclient: the HTTP client makes five tries by itself, so
// the loop turns one lookup into twenty-five requests to a failing service.
package retryingclient

import (
	"net/http"
	"time"
)

// Table returns the table for a town.
func (a *Almanac) Table(town string) ([]byte, error) {
	var (
		resp *http.Response
		err  error
	)
	for i := 0; i < 5; i++ { // want "25"
		if resp, err = a.web.Get(a.base + "/" + town); err == nil {
			return tableOf(resp)
		}
		time.Sleep(time.Second)
	}
	return nil, err
}
