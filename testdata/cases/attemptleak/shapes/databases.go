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
