package nested

import (
	"errors"
	"time"
)

func limitInBranch(q Queue) (int, error) {
	for attempt := 1; ; attempt++ { // want "12"
		n, err := count(q)
		if errors.Is(err, errBusy) && attempt < 3 {
			time.Sleep(time.Second)
			continue
		}
		return n, err
	}
}
