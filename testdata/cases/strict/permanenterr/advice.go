package permanenterr

import (
	"database/sql"
	"database/sql/driver"
	"errors"

	"github.com/avast/retry-go/v4"
)

func AnyError(db *sql.DB) error {
	return retry.Do(db.Ping) // want "retries all errors alike"
}

func Classified(db *sql.DB) error {
	return retry.Do(db.Ping, retry.RetryIf(func(err error) bool { return errors.Is(err, driver.ErrBadConn) }))
}
