// Package words holds effects that no edit can move safely.
package words

import (
	"context"
	"database/sql"
	"sync"

	"github.com/avast/retry-go/v4"
	"github.com/cockroachdb/cockroach-go/v2/crdb"
	"github.com/nats-io/nats.go"
)

type Bank interface {
	Charge(ctx context.Context, card string, cents int64) error
	Refund(ctx context.Context, card string, cents int64) error
}

// Payment must not commit unpaid, nor charge for an order that is not there.
func Payment(ctx context.Context, db *sql.DB, bank Bank, card string, id int64) error {
	return crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		var cents int64
		if err := tx.QueryRowContext(ctx, `UPDATE orders SET paid = true WHERE id = $1 RETURNING cents`, id).Scan(&cents); err != nil {
			return err
		}
		return bank.Charge(ctx, card, cents) // want "sideeffect: "
	})
}

// Compensated would end unpaid if a later attempt skipped the charge.
func Compensated(ctx context.Context, db *sql.DB, bank Bank, card string, id int64) error {
	return retry.Do(func() error {
		if err := bank.Charge(ctx, card, 500); err != nil { // want "sideeffect: "
			return retry.Unrecoverable(err)
		}
		if _, err := db.ExecContext(ctx, `UPDATE orders SET paid = true WHERE id = $1`, id); err != nil {
			_ = bank.Refund(ctx, card, 500)
			return err
		}
		return nil
	}, retry.Context(ctx))
}

// Locked relies on the mutex for the order of its messages.
func Locked(ctx context.Context, db *sql.DB, mu *sync.Mutex, bus *nats.Conn, id int64) error {
	return crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		mu.Lock()
		defer mu.Unlock()
		if _, err := tx.ExecContext(ctx, `DELETE FROM orders WHERE id = $1`, id); err != nil {
			return err
		}
		return bus.Publish("deleted", nil) // want "sideeffect: "
	})
}

// BesideTheTransaction may want its audit row to outlast a rollback.
func BesideTheTransaction(ctx context.Context, db *sql.DB, id int64) error {
	return crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		if _, err := db.ExecContext(ctx, `INSERT INTO audit (id) VALUES ($1)`, id); err != nil { // want "sideeffect: "
			return err
		}
		_, err := tx.ExecContext(ctx, `DELETE FROM orders WHERE id = $1`, id)
		return err
	})
}
