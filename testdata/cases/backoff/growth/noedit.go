package growth

import (
	"database/sql"
	"time"
)

// Another caller's base would need another limit.
func grow(base time.Duration, n int) time.Duration { return base << n }

func sharedCurve(db *sql.DB) (err error) {
	for i := range 100 { // want "weeks"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(grow(time.Second, i))
	}
	return err
}
