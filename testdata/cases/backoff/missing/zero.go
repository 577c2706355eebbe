package missing

import (
	"database/sql"
	"errors"
	"time"
)

func doublesZero(db *sql.DB) (err error) {
	var delay time.Duration
	for range 20 { // want "pause"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return err
}

func setTooLate(stop <-chan struct{}, db, replica *sql.DB) error {
	var interval time.Duration
	for { // want "pause"
		select {
		case <-time.After(interval):
		case <-stop:
			return errors.New("stopped")
		}
		if err := db.Ping(); err != nil {
			continue
		}
		interval = time.Minute
		if err := replica.Ping(); err != nil {
			continue
		}
		return nil
	}
}
