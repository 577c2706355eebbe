// Package transactions holds a transaction in each way, and retries inside it and around it.
package transactions

import (
	"context"
	"database/sql"

	"cases/model/helpers/loop"
	"cases/model/transactions/queries"
)

const touch = "UPDATE orders SET seen = true"

func Parameter(tx *sql.Tx) error {
	return loop.Do(3, func() error { // want "^insidetx: "
		_, err := tx.Exec(touch)
		return err
	})
}

func Pool(db *sql.DB) error {
	return loop.Do(3, func() error { // site: helper loop.Do; transaction: none
		_, err := db.Exec(touch)
		return err
	})
}

type unit struct{ tx *sql.Tx }

func (u *unit) Field() error {
	return loop.Do(3, func() error { // want "^insidetx: "
		_, err := u.tx.Exec(touch)
		return err
	})
}

func (u *unit) FieldSetByEachAttempt(db *sql.DB) error {
	return loop.Do(3, func() (err error) { // site: helper loop.Do; transaction: owns
		if u.tx, err = db.Begin(); err != nil {
			return err
		}
		defer u.tx.Rollback()
		if _, err := u.tx.Exec(touch); err != nil {
			return err
		}
		return u.tx.Commit()
	})
}

type session struct{ *sql.Tx }

type tracedSession struct{ session }

func Embedded(s *tracedSession) error {
	return loop.Do(3, func() error { // want "^insidetx: "
		_, err := s.Exec(touch)
		return err
	})
}

type txKey struct{}

func executor(ctx context.Context, db *sql.DB) queries.DBTX {
	if tx, ok := ctx.Value(txKey{}).(*sql.Tx); ok {
		return tx
	}
	return db
}

func touchIn(ctx context.Context, db *sql.DB) error {
	_, err := executor(ctx, db).ExecContext(ctx, touch)
	return err
}

func atomically(ctx context.Context, db *sql.DB, work func(context.Context) error) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if err := work(context.WithValue(ctx, txKey{}, tx)); err != nil {
		return err
	}
	return tx.Commit()
}

func InContext(ctx context.Context, db *sql.DB) error {
	return atomically(ctx, db, func(ctx context.Context) error {
		return loop.Do(3, func() error { return touchIn(ctx, db) }) // want "^insidetx: "
	})
}

func AroundContext(ctx context.Context, db *sql.DB) error {
	return loop.Do(3, func() error { // site: helper loop.Do; transaction: owns
		return atomically(ctx, db, func(ctx context.Context) error { return touchIn(ctx, db) })
	})
}

func QueriesWithTx(ctx context.Context, q *queries.Queries, tx *sql.Tx) error {
	inTx := q.WithTx(tx)
	return loop.Do(3, func() error { return inTx.Touch(ctx) }) // want "^insidetx: "
}

func QueriesOnTx(ctx context.Context, tx *sql.Tx) error {
	return loop.Do(3, func() error { return queries.New(tx).Touch(ctx) }) // want "^insidetx: "
}

func QueriesOnPool(ctx context.Context, db *sql.DB) error {
	q := queries.New(db)
	return loop.Do(3, func() error { return q.Touch(ctx) }) // site: helper loop.Do; transaction: none
}

func AroundQueries(ctx context.Context, q *queries.Queries, db *sql.DB) error {
	return loop.Do(3, func() error { // site: helper loop.Do; transaction: owns
		tx, err := db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if err := q.WithTx(tx).Touch(ctx); err != nil {
			return err
		}
		return tx.Commit()
	})
}
