// Package growth holds pauses that grow too far, or never.
package growth

import (
	"database/sql"
	"math"
	"time"

	"github.com/cenkalti/backoff/v4"
)

const longest = 30 * time.Second

func power(db *sql.DB) (err error) {
	for i := range 100 { // want "weeks"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Duration(math.Pow(2, float64(i))) * time.Second)
	}
	return err
}

func doubles(db *sql.DB) (err error) {
	delay := time.Second
	for range 30 { // want "weeks"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return err
}

func doublesPastCeiling(db *sql.DB) (err error) {
	delay := time.Second
	for range 100 { // want "overflows"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(min(delay, longest))
		delay *= 2
	}
	return err
}

func declaredInside(db *sql.DB) (err error) {
	for range 20 { // want "anew"
		// Start small.
		delay := 100 * time.Millisecond
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delay)
		delay *= 2
	}
	return err
}

func policyInside(db *sql.DB) (err error) {
	for range 20 { // want "anew"
		if err = db.Ping(); err == nil {
			return nil
		}
		curve := backoff.NewExponentialBackOff()
		curve.MaxInterval = longest
		time.Sleep(curve.NextBackOff())
	}
	return err
}
