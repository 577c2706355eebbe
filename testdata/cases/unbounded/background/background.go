package background

import (
	"os"
	"sync"
	"time"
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

func RemoveNow(path string) {
	for { // want "no cap"
		if os.Remove(path) == nil {
			return
		}
		time.Sleep(time.Second)
	}
}
