package shapes

import (
	"context"
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const closeAll = `UPDATE tickets SET state = 'closed'`

func InLoop(db *sql.DB) (err error) {
	for range 3 {
		var tx *sql.Tx
		if tx, err = db.Begin(); err != nil { // want "^attemptleak: "
			return err
		}
		if _, err = tx.Exec(closeAll); err != nil {
			time.Sleep(time.Second)
			continue
		}
		if err = tx.Commit(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func InCallback(ctx context.Context, pool *pgxpool.Pool, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		tx, err := pool.Begin(ctx) // want "^attemptleak: "
		if err != nil {
			return err
		}
		if _, err := tx.Exec(ctx, closeAll); err != nil {
			return err
		}
		return tx.Commit(ctx)
	}, policy)
}

func persist(step func() error) (err error) {
	for range 5 {
		if err = step(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func ThroughHelper(dsn string) (*sql.DB, error) {
	var db *sql.DB
	err := persist(func() (err error) {
		if db, err = sql.Open("pgx", dsn); err != nil { // want "^attemptleak: "
			return err
		}
		return db.Ping()
	})
	return db, err
}

func Connect(ctx context.Context, dsn string) (*pgx.Conn, error) {
	var conn *pgx.Conn
	var err error
	for range 5 {
		conn, err = pgx.Connect(ctx, dsn) // want "^attemptleak: "
		if err == nil {
			if err = conn.Ping(ctx); err == nil {
				break
			}
		}
		time.Sleep(time.Second)
	}
	if err != nil {
		return nil, err
	}
	return conn, nil
}
