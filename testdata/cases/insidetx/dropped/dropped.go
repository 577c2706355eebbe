package dropped

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/sethvargo/go-retry"
)

const credit = "UPDATE accounts SET cents = cents + 1 WHERE id = 2"

func Callback(tx *sql.Tx) error {
	if err := onDeadlock(func() error { // want "drop this retry"
		_, err := tx.Exec(credit)
		return err
	}); err != nil {
		return fmt.Errorf("credit: %w", err)
	}
	return nil
}

func KeepsResult(tx *sql.Tx) (sql.Result, error) {
	var result sql.Result
	err := onDeadlock(func() (err error) { // want "drop this retry"
		result, err = tx.Exec(credit)
		return err
	})
	return result, err
}

func Marked(ctx context.Context, tx *sql.Tx) error {
	policy := retry.WithMaxRetries(3, retry.NewConstant(10*time.Millisecond))
	return retry.Do(ctx, policy, func(ctx context.Context) error { // want "drop this retry"
		if _, err := tx.ExecContext(ctx, credit); err != nil {
			if deadlocked(err) {
				return retry.RetryableError(err)
			}
			return err
		}
		return nil
	})
}

func LoopOnAnyError(tx *sql.Tx) error {
	var err error
	for range 3 { // want "drop this retry"
		if _, err = tx.Exec(credit); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func LoopThatContinues(tx *sql.Tx) (err error) {
	for range 3 { // want "drop this retry"
		_, err = tx.Exec(credit)
		if deadlocked(err) {
			time.Sleep(10 * time.Millisecond)
			continue
		}
		break
	}
	return err
}

func SecondTry(tx *sql.Tx) error {
	_, err := tx.Exec(credit)
	if deadlocked(err) {
		_, err = tx.Exec(credit) // want "drop this retry"
	}
	return err
}

func withResult(op func() (any, error)) (result any, err error) {
	err = onDeadlock(func() error {
		result, err = op()
		return err
	})
	return result, err
}

func Boxed(tx *sql.Tx) (sql.Result, error) {
	result, err := withResult(func() (any, error) { return tx.Exec(credit) }) // want "drop this retry"
	if err != nil {
		return nil, err
	}
	return result.(sql.Result), nil
}

func Padded(tx *sql.Tx) error {
	_, err := withResult(func() (any, error) { return nil, tx.Commit() }) // want "spent by its first Commit"
	return err
}

type txKey struct{}

type execer interface {
	Exec(string, ...any) (sql.Result, error)
}

func handle(ctx context.Context, db *sql.DB) execer {
	if tx, ok := ctx.Value(txKey{}).(*sql.Tx); ok {
		return tx
	}
	return db
}

// OnlyInTransaction keeps its retry for the pool.
func OnlyInTransaction(ctx context.Context, db *sql.DB) error {
	return onDeadlock(func() error { // want "drop this retry"
		_, err := handle(ctx, db).Exec(credit)
		return err
	})
}

// The rest get no edit.

func HelperLocks(tx *sql.Tx) error {
	return exclusively(func() error { // want "drop this retry"
		_, err := tx.Exec(credit)
		return err
	})
}

var ErrClosed = errors.New("account closed")

func Translates(tx *sql.Tx) (err error) {
	for range 3 { // want "drop this retry"
		_, err = tx.Exec(credit)
		if errors.Is(err, sql.ErrTxDone) {
			return ErrClosed
		}
		if !deadlocked(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

type Store struct {
	db *sql.DB
	tx *sql.Tx
}

func (s *Store) handle() execer {
	if s.tx != nil {
		return s.tx
	}
	return s.db
}

func (s *Store) PoolOrTransaction() error {
	return onDeadlock(func() error { // want "drop this retry"
		_, err := s.handle().Exec(credit)
		return err
	})
}
