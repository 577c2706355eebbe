// Package sites has a retry of each form. A "site:" comment gives parts of its line in -list.
package sites

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
)

func ThreeClause(db *sql.DB) (err error) {
	for i := 0; i < 3; i++ { // site: for; attempts: 3; pause: 100ms; errors: any; transaction: none; not cancellable
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(100 * time.Millisecond)
	}
	return err
}

func ConditionOnly(db *sql.DB) error {
	err := db.Ping()
	left := 4
	for err != nil && left > 0 { // site: for; pause: 1s
		time.Sleep(time.Second)
		err = db.Ping()
		left--
	}
	return err
}

func Bare(db *sql.DB) error {
	for attempt := 1; ; attempt++ { // site: for; attempts: 4; pause: 1s; total wait: 3s
		err := db.Ping()
		if err == nil || attempt == 4 {
			return err
		}
		time.Sleep(time.Second)
	}
}

func OverCount(db *sql.DB) (err error) {
	for range 5 { // site: range; attempts: 5; pause: 1s
		if err = db.Ping(); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return err
}

func OverPauses(db *sql.DB) (err error) {
	for _, pause := range []time.Duration{time.Second, 2 * time.Second, 5 * time.Second} { // site: range; attempts: 3
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(pause)
	}
	return err
}

func Goto(db *sql.DB) error {
	tries := 0
again: // site: goto; attempts: 3; pause: 1s; total wait: 2s
	err := db.Ping()
	if tries++; err != nil && tries < 3 {
		time.Sleep(time.Second)
		goto again
	}
	return err
}

func Recursion(db *sql.DB, left int) error {
	err := db.Ping()
	if err == nil || left == 0 {
		return err
	}
	time.Sleep(time.Second)
	return Recursion(db, left-1) // site: recursion; attempts: unknown; pause: 1s
}

func SecondTry(db *sql.DB) error {
	err := db.Ping()
	if err != nil {
		time.Sleep(time.Second)
		err = db.Ping() // site: second try; attempts: 2; pause: 1s; total wait: 1s
	}
	return err
}

func InClosure(db *sql.DB) func() error {
	return func() (err error) {
		for range 2 { // site: range; attempts: 2
			if err = db.Ping(); err == nil {
				return nil
			}
			time.Sleep(time.Second)
		}
		return err
	}
}

func Cenkalti(ctx context.Context, db *sql.DB) error {
	policy := backoff.WithContext(backoff.WithMaxRetries(backoff.NewConstantBackOff(time.Second), 3), ctx)
	return backoff.Retry(db.Ping, policy) // site: library backoff.Retry; attempts: 4; pause: 1s; total wait: 3s; cancellable
}

func Avast(db *sql.DB) error {
	return retry.Do(db.Ping, retry.Attempts(3), retry.Delay(time.Second), retry.DelayType(retry.BackOffDelay)) // site: library retry.Do; attempts: 3; pause: 1s to 2s; total wait: 3s
}

func thrice(attempt func() error) (err error) {
	for i := range 3 { // site: range; attempts: 3
		if i > 0 {
			time.Sleep(time.Second)
		}
		if err = attempt(); err == nil {
			return nil
		}
	}
	return err
}

func Helper(db *sql.DB) error {
	return thrice(db.Ping) // site: helper sites.thrice; attempts: 3; total wait: 2s
}

// A Retryer says, with each failure, whether another attempt is worth making.
type Retryer interface {
	Attempt() (again bool, err error)
}

func drive(r Retryer) error {
	for n := 1; ; n++ { // site: for; attempts: 6
		again, err := r.Attempt()
		if !again || n == 6 {
			return err
		}
		time.Sleep(time.Second)
	}
}

type pinger struct{ db *sql.DB }

func (p pinger) Attempt() (bool, error) {
	err := p.db.Ping()
	return errors.Is(err, sql.ErrConnDone), err
}

func Runner(db *sql.DB) error {
	return drive(pinger{db}) // site: helper sites.drive; attempts: 6; total wait: 5s
}
