package loops

import (
	"database/sql"
	"log"
	"time"
)

// The log would name a pause that is no longer made.
func announces(db *sql.DB, interval time.Duration) (err error) {
	for range 5 { // want "fixed interval"
		if err = db.Ping(); err == nil {
			return nil
		}
		log.Printf("again in %v", interval)
		time.Sleep(interval)
	}
	return err
}

// More attempts at a write could repeat it more often.
func writesTwice(db *sql.DB) (err error) {
	for range 2 { // want "only once"
		if _, err = db.Exec("UPDATE stock SET n = n - 1"); err == nil {
			return nil
		}
	}
	return err
}

// A hundred short pauses stand for one second in all.
func countsOutTime(db *sql.DB) (err error) {
	for range 100 { // want "fixed interval"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
