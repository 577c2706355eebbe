package shapes

import (
	"context"
	"database/sql"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func InHeader(ctx context.Context, s Store) error {
	for range 3 {
		if err := s.Put(ctx, "a"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil // want "^losterror: "
}

func WithResult(ctx context.Context, s Store) (string, error) {
	for range 3 {
		text, err := s.Get(ctx, "a")
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		return text, nil
	}
	return "", nil // want "^losterror: "
}

func CheckedAfter(ctx context.Context, s Store) error {
	var err error
	for range 3 {
		err := s.Put(ctx, "a")
		if err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	if err != nil {
		return fmt.Errorf("storing: %w", err)
	}
	return nil // want "^losterror: "
}

func WipedByPause(ctx context.Context, s Store) (err error) {
	for range 3 {
		if err = s.Put(ctx, "a"); err == nil {
			return nil
		}
		err = pause(ctx)
		if err != nil {
			return err
		}
	}
	return err // want "^losterror: "
}

func WipedByRollback(db *sql.DB) (err error) {
	for range 3 {
		var tx *sql.Tx
		if tx, err = db.Begin(); err != nil {
			return err
		}
		if _, err = tx.Exec(`UPDATE tickets SET state = 'closed'`); err != nil {
			err = tx.Rollback()
			time.Sleep(time.Second)
			continue
		}
		return tx.Commit()
	}
	return err // want "^losterror: "
}

func BothHidden(ctx context.Context, s Store) (text string, err error) {
	for range 3 {
		text, err := s.Get(ctx, "a")
		if err == nil {
			fmt.Println(text)
			break
		}
		time.Sleep(time.Second)
	}
	return text, err // want "^losterror: "
}

func NotRecorded(ctx context.Context, s Store) error {
	var lastErr error
	for range 3 {
		text, err := s.Get(ctx, "a")
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if err := s.Put(ctx, text); err != nil {
			lastErr = err
			time.Sleep(time.Second)
			continue
		}
		return nil
	}
	return lastErr // want "^losterror: "
}

func GivesUp(ctx context.Context, s Store) error {
	for attempt := 1; ; attempt++ {
		err := s.Put(ctx, "a")
		if err == nil || attempt == 3 {
			return nil // want "^losterror: "
		}
		time.Sleep(time.Second)
	}
}

func Dropped(ctx context.Context, s Store) error {
	backoff.Retry(func() error { return s.Put(ctx, "a") }, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3)) // want "^losterror: "
	return nil
}

func DroppedWithResult(ctx context.Context, s Store) (string, error) {
	var text string
	backoff.Retry(func() (err error) { // want "^losterror: "
		text, err = s.Get(ctx, "a")
		return err
	}, backoff.WithMaxRetries(backoff.NewExponentialBackOff(), 3))
	return text, nil
}
