package growth

import (
	"database/sql"
	"math"
	"time"

	"github.com/cenkalti/backoff/v4"
)

const ceilingSeconds = 64

func floatOverflow(db *sql.DB) (err error) {
	var seconds int64
	for i := range 100 { // want "overflows"
		if next := int64(math.Exp2(float64(i))); next <= ceilingSeconds {
			seconds = next
		}
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Duration(seconds) * time.Second)
	}
	return err
}

type finder struct {
	db     *sql.DB
	misses uint
}

func (f *finder) backOff() {
	f.misses++
	time.Sleep(time.Second * (1 << f.misses))
}

func find(db *sql.DB) (err error) {
	f := &finder{db: db}
	for f.misses < 1000 { // want "weeks"
		if err = f.db.Ping(); err == nil {
			return nil
		}
		f.backOff()
	}
	return err
}

func delayFor(attempt int) time.Duration {
	delay := 100 * time.Millisecond << attempt
	if delay > longest {
		return longest
	}
	return delay
}

func curveInHelper(db *sql.DB) (err error) {
	for i := range 100 { // want "overflows"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(delayFor(i))
	}
	return err
}

func policyInline(db *sql.DB) (err error) {
	for range 5 { // want "anew"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(backoff.NewExponentialBackOff().NextBackOff())
	}
	return err
}
