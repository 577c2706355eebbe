// Package options holds libraries and helpers that are set to go on for ever.
package options

import (
	"context"
	"database/sql"
	"time"

	avast "github.com/avast/retry-go/v4"
	"github.com/cenkalti/backoff/v4"
	backoff5 "github.com/cenkalti/backoff/v5"
	"github.com/sethvargo/go-retry"
	"k8s.io/apimachinery/pkg/util/wait"
)

func ConstantPolicy(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.NewConstantBackOff(time.Second)) // want "no cap"
}

func NoElapsedLimit(db *sql.DB) (bool, error) {
	return backoff5.Retry(context.Background(), func() (bool, error) { // want "limit of zero"
		return true, db.Ping()
	}, backoff5.WithMaxElapsedTime(0))
}

const forever = 0

func ZeroAttempts(db *sql.DB) error {
	return avast.Do(db.Ping, avast.Attempts(forever)) // want "limit of zero"
}

func ZeroMeantOnce(db *sql.DB) error {
	const noRetries = 0
	return avast.Do(db.Ping, avast.Attempts(noRetries)) // want "limit of zero"
}

func UntilSucceeded(db *sql.DB) error {
	return avast.Do(db.Ping, avast.UntilSucceeded()) // want "no cap"
}

func Shortcut(db *sql.DB) error {
	return retry.Constant(context.Background(), time.Second, func(context.Context) error { // want "no cap"
		return retry.RetryableError(db.Ping())
	})
}

func Polls(db *sql.DB) error {
	return wait.PollUntilContextCancel(context.Background(), time.Second, true, func(context.Context) (bool, error) { // want "no cap"
		if err := db.Ping(); err != nil {
			return false, nil
		}
		return true, nil
	})
}

type settings struct{ tries int }

type option func(*settings)

func withTries(n int) option { return func(s *settings) { s.tries = n } }

func repeat(op func() error, options ...option) error {
	var s settings
	for _, set := range options {
		set(&s)
	}
	for n := 1; ; n++ {
		err := op()
		if err == nil || s.tries > 0 && n >= s.tries {
			return err
		}
		time.Sleep(time.Second)
	}
}

func HelperDefault(db *sql.DB) error {
	return repeat(db.Ping) // want "no cap"
}

func HelperSwitchedOff(db *sql.DB) error {
	return repeat(db.Ping, withTries(-1)) // want "no cap"
}

// ResultDropped gets no edit: it would go on as if the database were up.
func ResultDropped(db *sql.DB) *sql.DB {
	_ = backoff.Retry(db.Ping, backoff.NewConstantBackOff(time.Second)) // want "no cap"
	return db
}
