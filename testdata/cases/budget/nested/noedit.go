package nested

import (
	"database/sql"
	"fmt"
	"time"
)

// The outer loop rides out much longer outages than the inner one.
func slower(db *sql.DB) (err error) {
	for range 3 { // want "12"
		if err = ping(db); err == nil {
			return nil
		}
		time.Sleep(time.Minute)
	}
	return err
}

// It repeats errors that the inner one does not.
func broader(q Queue) (n int, err error) {
	for range 3 { // want "12"
		if n, err = count(q); err == nil {
			return n, nil
		}
		time.Sleep(time.Second)
	}
	return 0, err
}

// It repeats another call too.
func twoCalls(db, replica *sql.DB) (err error) {
	for range 3 { // want "12"
		if err = replica.Ping(); err == nil {
			if err = ping(db); err == nil {
				return nil
			}
		}
		time.Sleep(time.Second)
	}
	return err
}

// Its message would be wrong.
func namesCount(db *sql.DB) error {
	var last error
	for range 3 { // want "12"
		err := ping(db)
		if err == nil {
			return nil
		}
		last = err
		time.Sleep(time.Second)
	}
	return fmt.Errorf("after 3 attempts: %w", last)
}
