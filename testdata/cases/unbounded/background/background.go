package background

import (
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/cenkalti/backoff/v4"
)

var removals sync.WaitGroup

// Nobody waits for the retry, neither here nor in a caller.
func removeLater(path string) {
	removals.Go(func() {
		for {
			if os.Remove(path) == nil {
				return
			}
			time.Sleep(time.Second)
		}
	})
}

func DropCache() { removeLater("cache") }

func Purge(path string) {
	for os.Remove(path) != nil {
		time.Sleep(time.Second)
	}
}

var untilGone = backoff.NewConstantBackOff(time.Second)

func RemoveAnyway(path string) error {
	return backoff.Retry(func() error { return os.Remove(path) }, untilGone)
}

func RemoveCacheAnyway() error { return RemoveAnyway("cache") }

// The client waits.
func Serve(w http.ResponseWriter, _ *http.Request) {
	for { // want "no cap"
		if os.Remove("cache") == nil {
			w.WriteHeader(http.StatusNoContent)
			return
		}
		time.Sleep(time.Second)
	}
}
