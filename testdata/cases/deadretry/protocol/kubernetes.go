package protocol

import (
	"database/sql"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

var patiently = wait.Backoff{Steps: 4, Duration: time.Second}

func returnsError(db *sql.DB) error {
	return wait.ExponentialBackoff(patiently, func() (bool, error) { // want "stops on any error"
		if err := db.Ping(); err != nil {
			return false, err
		}
		return true, nil
	})
}

func asksAgain(db *sql.DB) error {
	return wait.ExponentialBackoff(patiently, func() (bool, error) {
		return db.Ping() == nil, nil
	})
}

func waitsForState(ready func() (bool, error)) error {
	return wait.ExponentialBackoff(patiently, func() (bool, error) {
		done, err := ready()
		return done, err
	})
}

func always(error) bool { return true }

func forgetsSteps(db *sql.DB) error {
	return retry.OnError(wait.Backoff{Duration: time.Second, Factor: 2}, always, db.Ping) // want "zero attempts"
}

// A zero that is written out may have meant for ever, so there is no edit.
func zeroSteps(db *sql.DB) error {
	return retry.OnError(wait.Backoff{Steps: 0, Duration: time.Second}, always, db.Ping) // want "zero attempts"
}

func setsStepsLater(db *sql.DB, steps int) error {
	policy := wait.Backoff{Duration: time.Second}
	policy.Steps = steps
	return retry.OnError(policy, always, db.Ping)
}

var configured = wait.Backoff{Duration: time.Second}

// Configure sets the number of attempts.
func Configure(steps int) { configured.Steps = steps }

func setsStepsElsewhere(db *sql.DB) error { return retry.OnError(configured, always, db.Ping) }

func singleTry(db *sql.DB) error { return retry.OnError(wait.Backoff{Steps: 1}, always, db.Ping) }
