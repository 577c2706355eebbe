// Package edits holds effects that a fix moves, or lets happen only once.
package edits

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/cockroachdb/cockroach-go/v2/crdb"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/nats-io/nats.go"
	"gorm.io/gorm"
)

type Order struct {
	ID    int64
	Email string
}

type Mailer interface {
	Send(ctx context.Context, to string) error
}

type Shop struct {
	db   *sql.DB
	bus  *nats.Conn
	mail Mailer
}

func conflict(err error) bool {
	var pgErr *pgconn.PgError
	return errors.As(err, &pgErr) && pgErr.Code == "40001"
}

func (s *Shop) TwoEffects(ctx context.Context, id int64) error {
	return crdb.ExecuteTx(ctx, s.db, nil, func(tx *sql.Tx) error {
		var o Order
		if err := tx.QueryRowContext(ctx, `UPDATE orders SET shipped = true WHERE id = $1 RETURNING id, email`, id).Scan(&o.ID, &o.Email); err != nil {
			return err
		}
		// The warehouse hears first.
		payload, err := json.Marshal(o)
		if err != nil {
			return err
		}
		err = s.bus.Publish("shipped", payload) // want "sideeffect: "
		if err != nil {
			return fmt.Errorf("publishing: %w", err)
		}
		return s.mail.Send(ctx, o.Email) // want "sideeffect: "
	})
}

func (s *Shop) InLoop(ctx context.Context, id int64, email string) error {
	for range 5 {
		tx, err := s.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, `UPDATE orders SET shipped = true WHERE id = $1`, id); err != nil {
			tx.Rollback()
			return err
		}
		if err := s.mail.Send(ctx, email); err != nil { // want "sideeffect: "
			tx.Rollback()
			return err
		}
		if err = tx.Commit(); !conflict(err) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return errors.New("too much contention")
}

func (s *Shop) InHelper(ctx context.Context, id int64) (err error) {
	for range 5 {
		if err = s.cancelOnce(ctx, id); !conflict(err) { // want "sideeffect: "
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

func (s *Shop) cancelOnce(ctx context.Context, id int64) error {
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	var email string
	if err := tx.QueryRowContext(ctx, `DELETE FROM orders WHERE id = $1 RETURNING email`, id).Scan(&email); err != nil {
		return err
	}
	if email != "" {
		if err := s.mail.Send(ctx, email); err != nil {
			log.Print(err)
		}
	}
	return tx.Commit()
}

func Webhook(ctx context.Context, pool *pgxpool.Pool, url string, id int64) error {
	return backoff.Retry(func() error {
		return pgx.BeginFunc(ctx, pool, func(tx pgx.Tx) error {
			if _, err := tx.Exec(ctx, `UPDATE orders SET shipped = true WHERE id = $1`, id); err != nil {
				return err
			}
			resp, err := http.Post(url, "text/plain", bytes.NewBufferString("shipped")) // want "sideeffect: "
			if err != nil {
				return backoff.Permanent(err)
			}
			defer resp.Body.Close()
			return nil
		})
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func (s *Shop) Goroutine(db *gorm.DB, id int64) error {
	var err error
	for range 5 {
		err = db.Transaction(func(tx *gorm.DB) error {
			var o Order
			if err := tx.First(&o, id).Error; err != nil {
				return err
			}
			go s.bus.Publish("deleted", []byte(o.Email)) // want "sideeffect: "
			return tx.Delete(&o).Error
		})
		if !conflict(err) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

func (s *Shop) ForEach(ctx context.Context, ids []int64) (int, error) {
	if err := crdb.ExecuteTx(ctx, s.db, nil, func(tx *sql.Tx) error {
		for _, id := range ids {
			var topic string
			if err := tx.QueryRowContext(ctx, `DELETE FROM orders WHERE id = $1 RETURNING topic`, id).Scan(&topic); err != nil {
				return err
			}
			if err := s.bus.Publish(topic, fmt.Append(nil, id)); err != nil { // want "sideeffect: "
				return err
			}
		}
		return nil
	}); err != nil {
		return 0, err
	}
	return len(ids), nil
}
