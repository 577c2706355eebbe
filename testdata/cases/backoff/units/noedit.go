package units

import (
	"database/sql"
	"time"
)

// Five seconds and five milliseconds are both sane.
func ambiguous(db *sql.DB) (err error) {
	for range 5 { // want "no unit"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(5)
	}
	return err
}

// The ceiling lacks its unit too.
func twoNumbers(db *sql.DB) (err error) {
	delay := time.Duration(100)
	for range 9 { // want "no unit"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay = min(2*delay, 5000)
	}
	return err
}

// Other callers may give it a plain count.
func nap(seconds time.Duration) { time.Sleep(seconds * time.Second) }

func sharedHelper(db *sql.DB) (err error) {
	for range 5 { // want "unit again"
		if err = db.Ping(); err == nil {
			return nil
		}
		nap(2 * time.Second)
	}
	return err
}
