package nested

import (
	"database/sql"
	"time"
)

func continues(db *sql.DB) (string, error) {
	var last error
	for i := range 3 { // want "12"
		if i > 0 {
			time.Sleep(time.Second)
		}
		// The pool may still be starting.
		if err := ping(db); err != nil {
			last = err
			continue
		}
		return "up", nil
	}
	return "", last
}
