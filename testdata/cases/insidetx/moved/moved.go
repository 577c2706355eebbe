package moved

import (
	"context"
	"crypto/rand"
	"database/sql"
	"fmt"
	"net/smtp"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5"
	"github.com/sethvargo/go-retry"
	"gorm.io/gorm"
)

const (
	debit  = "UPDATE accounts SET cents = cents - 1 WHERE id = 1"
	credit = "UPDATE accounts SET cents = cents + 1 WHERE id = 2"
)

func LoopThatBreaks(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec(debit); err != nil {
		return err
	}
	for i := 0; i < 3; i++ { // want "begun outside"
		_, err = tx.Exec(credit)
		if !conflicted(err) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err != nil {
		return fmt.Errorf("credit: %w", err)
	}
	return tx.Commit()
}

func LoopThatCommits(ctx context.Context, conn *pgx.Conn) error {
	tx, err := conn.Begin(ctx)
	if err != nil {
		return err
	}
	defer tx.Rollback(ctx)
	var last error
	for range 3 { // want "begun outside"
		_, err := tx.Exec(ctx, credit)
		if err == nil {
			return tx.Commit(ctx)
		}
		if !conflicted(err) {
			return fmt.Errorf("credit: %w", err)
		}
		last = err
		time.Sleep(10 * time.Millisecond)
	}
	return fmt.Errorf("out of attempts: %w", last)
}

func CommitAgain(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec(debit); err != nil {
		return err
	}
	return onConflict(tx.Commit) // want "spent by its first Commit"
}

func LoopInCallback(db *gorm.DB) error {
	return db.Transaction(func(tx *gorm.DB) error {
		for n := 1; ; n++ { // want "begun outside"
			err := tx.Exec(credit).Error
			if !conflicted(err) || n == 3 {
				return err
			}
			time.Sleep(10 * time.Millisecond)
		}
	})
}

func Swapped(db *gorm.DB) error {
	return db.Transaction(func(tx *gorm.DB) error {
		// A conflict starts it over.
		return onConflict(func() error { // want "begun outside"
			// Both or neither.
			if err := tx.Exec(debit).Error; err != nil {
				return err
			}
			return tx.Exec(credit).Error
		})
	})
}

func MarksAgain(ctx context.Context, conn *pgx.Conn) error {
	return pgx.BeginFunc(ctx, conn, func(tx pgx.Tx) error {
		if _, err := tx.Exec(ctx, debit); err != nil {
			return err
		}
		policy := retry.WithMaxRetries(3, retry.NewConstant(10*time.Millisecond))
		return retry.Do(ctx, policy, func(ctx context.Context) error { // want "begun outside"
			_, err := tx.Exec(ctx, credit)
			if conflicted(err) {
				return retry.RetryableError(err)
			}
			return err
		})
	})
}

func MarksFinal(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	err = backoff.Retry(func() error { // want "begun outside"
		_, err := tx.Exec(credit)
		if err != nil && !conflicted(err) {
			return backoff.Permanent(err)
		}
		return err
	}, backoff.NewExponentialBackOff())
	if err != nil {
		return err
	}
	return tx.Commit()
}

func LoopWithResult(db *sql.DB) (sql.Result, error) {
	tx, err := db.Begin()
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	var done sql.Result
	for range 3 { // want "begun outside"
		done, err = tx.Exec(credit)
		if !conflicted(err) {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	if err != nil {
		return nil, err
	}
	return done, tx.Commit()
}

func CallWithResult(db *sql.DB) (sql.Result, error) {
	tx, err := db.Begin()
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	var done sql.Result
	err = onConflict(func() (err error) { // want "begun outside"
		done, err = tx.Exec(credit)
		return err
	})
	if err != nil {
		return nil, err
	}
	return done, tx.Commit()
}

func NewKey(tx *sql.Tx) (err error) {
	for range 3 { // want "begun outside"
		_, err = tx.Exec("INSERT INTO vouchers (code) VALUES ($1)", rand.Text())
		if !hasCode(err, "23505") {
			return err
		}
	}
	return err
}

// The rest get no edit.

func WouldMailTwice(db *gorm.DB, mail []byte) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := smtp.SendMail("relay:25", nil, "bank", []string{"owner"}, mail); err != nil {
			return err
		}
		return onConflict(func() error { return tx.Exec(credit).Error }) // want "begun outside"
	})
}

func WouldCountTwice(db *gorm.DB, total *int) error {
	return db.Transaction(func(tx *gorm.DB) error {
		*total++
		return onConflict(func() error { return tx.Exec(credit).Error }) // want "begun outside"
	})
}

func WouldHideTheCode(db *gorm.DB) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := onConflict(func() error { return tx.Exec(credit).Error }); err != nil { // want "begun outside"
			return fmt.Errorf("credit: %v", err)
		}
		return nil
	})
}

func WouldRepeatAnUnknownCommit(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	for range 3 { // want "begun outside"
		if _, err = tx.Exec(credit); err == nil {
			return tx.Commit()
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func WouldCloseTheConnection(ctx context.Context, conn *sql.Conn) error {
	tx, err := conn.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer conn.Close()
	defer tx.Rollback()
	return onConflict(tx.Commit) // want "spent by its first Commit"
}

func WouldReplaceTheError(db *gorm.DB) error {
	return db.Transaction(func(tx *gorm.DB) error {
		if err := onConflict(func() error { return tx.Exec(credit).Error }); err != nil { // want "begun outside"
			return gorm.ErrInvalidData
		}
		return nil
	})
}
