package nested

import (
	"database/sql"

	"github.com/avast/retry-go/v4"
)

func library(db *sql.DB) error {
	return retry.Do(func() error { return ping(db) }, retry.Attempts(5)) // want "20"
}
