package edits

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v5"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
	"github.com/uptrace/bun"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

var errNothingToDo = errors.New("nothing to do")

func serializable(ctx context.Context, pool *pgxpool.Pool, body func(pgx.Tx) error) (err error) {
	for range 5 {
		err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.Serializable}, body)
		if errors.Is(err, errNothingToDo) {
			return nil
		}
		if !conflict(err) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return err
}

// Skipped needs a flag, as the helper takes one error for a success.
func (s *Shop) Skipped(ctx context.Context, pool *pgxpool.Pool, id int64, email string) error {
	return serializable(ctx, pool, func(tx pgx.Tx) error {
		tag, err := tx.Exec(ctx, `UPDATE orders SET shipped = true WHERE id = $1`, id)
		if err != nil {
			return err
		}
		if tag.RowsAffected() == 0 {
			return errNothingToDo
		}
		return s.mail.Send(ctx, email) // want "sideeffect: "
	})
}

func (s *Shop) WithResult(ctx context.Context, db *bun.DB, id int64, shipped chan<- Order) (Order, error) {
	return backoff.Retry(ctx, func() (Order, error) {
		var order Order
		err := db.RunInTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable}, func(ctx context.Context, tx bun.Tx) error {
			if err := tx.NewSelect().Model(&order).Where("id = ?", id).Scan(ctx); err != nil {
				return err
			}
			shipped <- order // want "sideeffect: "
			_, err := tx.NewDelete().Table("orders").Where("id = ?", id).Exec(ctx)
			return err
		})
		if err != nil && !conflict(err) {
			return order, backoff.Permanent(err)
		}
		return order, err
	}, backoff.WithMaxTries(5))
}

// SessionContext must publish under the outer context, as the session's has ended.
func (s *Shop) SessionContext(ctx context.Context, session *mongo.Session, orders *mongo.Collection, email string) error {
	_, err := session.WithTransaction(ctx, func(sc context.Context) (any, error) {
		if _, err := orders.DeleteOne(sc, bson.M{"email": email}); err != nil {
			return nil, err
		}
		return nil, s.announce(sc, email) // want "sideeffect: "
	})
	return err
}

func (s *Shop) announce(ctx context.Context, email string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	return s.bus.Publish("deleted", []byte(email))
}

func (s *Shop) BeforeConflict(ctx context.Context, api coreclient.ConfigMapInterface, name string) error {
	err := retry.RetryOnConflict(retry.DefaultRetry, func() error {
		cm, err := api.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		if cm.Data["state"] != "open" {
			cm.Data["state"] = "open"
			if err := s.bus.Publish("opened", []byte(cm.Name)); err != nil { // want "sideeffect: "
				return fmt.Errorf("announcing: %w", err)
			}
		}
		_, err = api.Update(ctx, cm, metav1.UpdateOptions{})
		return err
	})
	return err
}

func (s *Shop) InHandLoop(ctx context.Context, api coreclient.ConfigMapInterface, name string) error {
	for range 5 {
		cm, err := api.Get(ctx, name, metav1.GetOptions{})
		if err != nil {
			return err
		}
		cm.Data["state"] = "open"
		if err := s.mail.Send(ctx, cm.Data["owner"]); err != nil { // want "sideeffect: "
			return err
		}
		_, err = api.Update(ctx, cm, metav1.UpdateOptions{})
		if err == nil {
			return nil
		}
		if !apierrors.IsConflict(err) {
			return err
		}
		time.Sleep(20 * time.Millisecond)
	}
	return errors.New("too many conflicts")
}
