// Package shapes shows each way in which a retry is narrowed, and those that are left to the owner.
package shapes

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v4"
)

const addPoints = `UPDATE players SET points = points + 1`

func CommitInLoop(db *sql.DB) (err error) {
	for range 3 { // want "^ambiguous: "
		var tx *sql.Tx
		if tx, err = db.Begin(); err != nil {
			return err
		}
		if _, err = tx.Exec(addPoints); err != nil {
			_ = tx.Rollback()
			time.Sleep(time.Second)
			continue
		}
		if err = tx.Commit(); err != nil {
			time.Sleep(time.Second)
			continue
		}
		return nil
	}
	return err
}

func CommitOnSuccess(db *sql.DB) (err error) {
	for range 3 { // want "^ambiguous: "
		var tx *sql.Tx
		if tx, err = db.Begin(); err != nil {
			return err
		}
		if _, err = tx.Exec(addPoints); err == nil {
			if err = tx.Commit(); err == nil {
				return nil
			}
		}
		_ = tx.Rollback()
		time.Sleep(time.Second)
	}
	return err
}

func CommitInCallback(db *sql.DB, policy backoff.BackOff) error {
	err := backoff.Retry(func() error { // want "^ambiguous: "
		tx, err := db.Begin()
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if _, err := tx.Exec(addPoints); err != nil {
			return err
		}
		return tx.Commit()
	}, policy)
	if err != nil {
		return fmt.Errorf("adding points: %w", err)
	}
	return nil
}

func mayPass(err error) bool {
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ECONNRESET)
}

func Listed(db *sql.DB) error {
	for attempt := 1; ; attempt++ {
		_, err := db.Exec(addPoints) // want "^ambiguous: "
		if attempt == 3 || !mayPass(err) {
			return err
		}
		time.Sleep(time.Second)
	}
}

type ByText struct{ Next http.RoundTripper }

func (t ByText) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := t.Next.RoundTrip(req) // want "^ambiguous: "
		if err == nil || attempt == 3 {
			return resp, err
		}
		switch text := err.Error(); {
		case strings.Contains(text, "EOF"):
			time.Sleep(time.Second)
		case strings.Contains(text, "connection reset"):
			time.Sleep(5 * time.Second)
		default:
			return nil, err
		}
	}
}

type Transport struct{ Next http.RoundTripper }

func (t Transport) RoundTrip(req *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		resp, err := t.Next.RoundTrip(req) // want "^ambiguous: "
		if err == nil || attempt == 3 {
			return resp, err
		}
		time.Sleep(time.Second)
	}
}
