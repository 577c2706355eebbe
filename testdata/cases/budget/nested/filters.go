package nested

import (
	"errors"
	"fmt"
	"time"
)

func filters(q Queue) (n int, err error) {
	for range 3 { // want "12"
		n, err = count(q)
		if !errors.Is(err, errBusy) {
			return n, err
		}
		time.Sleep(time.Second)
	}
	return 0, fmt.Errorf("still busy: %w", err)
}
