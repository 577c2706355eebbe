// Package unobserved has retries whose failed attempts leave a trace, and one whose do not.
package unobserved

import (
	"database/sql"
	"log"
	"sync/atomic"
	"time"

	"github.com/cenkalti/backoff/v4"
)

var failures atomic.Int64

func Silent(db *sql.DB) (err error) {
	for range 3 { // want "^losterror: "
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func Logged(db *sql.DB) (err error) {
	for range 3 {
		if err = db.Ping(); err == nil {
			return nil
		}
		log.Printf("ping: %v", err)
		time.Sleep(time.Second)
	}
	return err
}

func Counted(db *sql.DB) (err error) {
	for range 3 {
		if err = db.Ping(); err == nil {
			return nil
		}
		failures.Add(1)
		time.Sleep(time.Second)
	}
	return err
}

func Notified(db *sql.DB, notify backoff.Notify) error {
	return backoff.RetryNotify(db.Ping, backoff.NewExponentialBackOff(), notify)
}
