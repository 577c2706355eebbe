// Package bank retries its transactions wrongly, in a different way in each file.
package bank

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

const (
	maxAttempts = 3
	pause       = 10 * time.Millisecond
)

var repeatableRead = &sql.TxOptions{Isolation: sql.LevelRepeatableRead}

// isConflict reports whether another transaction got in the way.
func isConflict(err error) bool {
	var pgErr *pgconn.PgError
	if errors.As(err, &pgErr) {
		return pgErr.Code == "40001" || pgErr.Code == "40P01"
	}
	var myErr *mysql.MySQLError
	if errors.As(err, &myErr) {
		return myErr.Number == 1213 || myErr.Number == 1020
	}
	var liteErr *sqlite.Error
	return errors.As(err, &liteErr) && liteErr.Code() == sqlite3.SQLITE_BUSY_SNAPSHOT
}

// retry runs work again after a conflict.
func retry(work func() error) error {
	var err error
	for range maxAttempts {
		if err = work(); !isConflict(err) {
			return err
		}
		time.Sleep(pause)
	}
	return err
}

// retryTx runs work in a transaction, and again in a new one after a conflict.
func retryTx(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	return retry(func() error { return inTx(ctx, db, work) })
}

func inTx(ctx context.Context, db *sql.DB, work func(*sql.Tx) error) error {
	tx, err := db.BeginTx(ctx, repeatableRead)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
}

func balanceOf(ctx context.Context, q querier, id int) (balance int, err error) {
	rows, err := q.QueryContext(ctx, "SELECT balance FROM accounts WHERE id = $1", id)
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	if !rows.Next() {
		return 0, cmp.Or(rows.Err(), sql.ErrNoRows)
	}
	err = rows.Scan(&balance)
	return balance, err
}
