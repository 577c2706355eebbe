package nested

import (
	"database/sql"

	"github.com/avast/retry-go/v4"
)

// The callback does more than the one call, so there is no edit.
func callbackKeepsResult(db *sql.DB) (up bool, err error) {
	err = retry.Do(func() error { // want "20"
		err := ping(db)
		up = err == nil
		return err
	}, retry.Attempts(5))
	return up, err
}
