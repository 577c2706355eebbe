// Package store is the third wrapper around the loop.
package store

import (
	"context"
	"database/sql"

	"cases/model/helpers/wrap"
)

func Persist(ctx context.Context, attempt func() error) error {
	return wrap.Retry(ctx, func(context.Context) error { return attempt() })
}

type Store struct{ DB *sql.DB }

// Once runs work in a transaction.
func (s *Store) Once(ctx context.Context, work func(*sql.Tx) error) error {
	tx, err := s.DB.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// Retried runs work in a new transaction for each attempt.
func (s *Store) Retried(ctx context.Context, work func(*sql.Tx) error) error {
	return Persist(ctx, func() error { return s.Once(ctx, work) })
}
