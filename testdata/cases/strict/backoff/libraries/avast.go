package libraries

import (
	"database/sql"
	"time"

	"github.com/avast/retry-go/v4"
)

func fixedDelay(db *sql.DB) error {
	return retry.Do(db.Ping, retry.Delay(time.Second), retry.DelayType(retry.FixedDelay)) // want "fixed interval"
}

func defaults(db *sql.DB) error { return retry.Do(db.Ping) }
