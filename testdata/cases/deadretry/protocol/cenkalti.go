package protocol

import (
	"database/sql"
	"errors"

	"github.com/cenkalti/backoff/v4"
)

func allPermanent(db *sql.DB) error {
	return backoff.Retry(func() error { // want "every error as permanent"
		if err := db.Ping(); err != nil {
			return backoff.Permanent(err)
		}
		return nil
	}, backoff.NewExponentialBackOff())
}

func somePermanent(db *sql.DB) error {
	return backoff.Retry(func() error {
		err := db.Ping()
		if errors.Is(err, sql.ErrConnDone) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
}

func switchedOff(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 0))
}
