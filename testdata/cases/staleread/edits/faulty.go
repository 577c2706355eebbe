// Package edits holds loads that a fix moves into the attempt.
package edits

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/cenkalti/backoff/v4"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/pgxpool"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/wait"
	coreclient "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

var ErrFunds = errors.New("not enough money")

func conflict(err error) bool {
	var pgErr *pgconn.PgError
	return errors.As(err, &pgErr) && pgErr.Code == "40001"
}

func ThroughTheTransaction(ctx context.Context, pool *pgxpool.Pool, id, cents int64) error {
	var balance int64
	if err := pool.QueryRow(ctx, `SELECT balance FROM accounts WHERE id = $1`, id).Scan(&balance); err != nil {
		return fmt.Errorf("reading: %w", err)
	}
	// No overdrafts.
	if balance < cents {
		return ErrFunds
	}
	left := balance - cents

	return retry.OnError(retry.DefaultBackoff, conflict, func() error {
		return pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.Serializable}, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE accounts SET balance = $1 WHERE id = $2`, left, id) // want "staleread: "
			return err
		})
	})
}

func TransactionInLoop(ctx context.Context, pool *pgxpool.Pool, id int64) (int64, error) {
	var stock int64
	err := pool.QueryRow(ctx, `SELECT stock FROM items WHERE id = $1`, id).Scan(&stock)
	if err != nil {
		return 0, err
	}
	for range 5 {
		err = pgx.BeginTxFunc(ctx, pool, pgx.TxOptions{IsoLevel: pgx.Serializable}, func(tx pgx.Tx) error {
			_, err := tx.Exec(ctx, `UPDATE items SET stock = $1 WHERE id = $2`, stock-1, id) // want "staleread: "
			return err
		})
		if err == nil {
			return stock - 1, nil
		}
		if !conflict(err) {
			return 0, err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return 0, err
}

func OwnBegin(ctx context.Context, pool *pgxpool.Pool, id int64) error {
	var stock int64
	if err := pool.QueryRow(ctx, `SELECT stock FROM items WHERE id = $1`, id).Scan(&stock); err != nil {
		return err
	}
	return retry.OnError(retry.DefaultBackoff, conflict, func() error {
		tx, err := pool.BeginTx(ctx, pgx.TxOptions{IsoLevel: pgx.Serializable})
		if err != nil {
			return err
		}
		defer tx.Rollback(ctx)
		if _, err := tx.Exec(ctx, `UPDATE items SET stock = $1 WHERE id = $2`, stock+1, id); err != nil { // want "staleread: "
			return err
		}
		return tx.Commit(ctx)
	})
}

func Marked(ctx context.Context, api coreclient.ConfigMapInterface, name string) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if cm.Data == nil {
		return errors.New("not set up")
	}
	cm.Data["state"] = "open"
	return backoff.Retry(func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	}, backoff.WithContext(backoff.NewExponentialBackOff(), ctx))
}

func Condition(ctx context.Context, api coreclient.ConfigMapInterface, name string) error {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return err
	}
	if cm.Data["state"] == "open" {
		return nil
	}
	cm.Data["state"] = "open"
	return wait.ExponentialBackoff(retry.DefaultBackoff, func() (bool, error) {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		if apierrors.IsConflict(err) {
			return false, nil
		}
		return err == nil, err
	})
}

func UsedAfterwards(ctx context.Context, api coreclient.ConfigMapInterface, name string) (*corev1.ConfigMap, error) {
	cm, err := api.Get(ctx, name, metav1.GetOptions{})
	if err != nil {
		return nil, err
	}
	stamp := time.Now().String()
	cm.Data["seen"] = stamp
	err = retry.RetryOnConflict(retry.DefaultRetry, func() error {
		_, err := api.Update(ctx, cm, metav1.UpdateOptions{}) // want "staleread: "
		return err
	})
	if err != nil {
		return nil, err
	}
	return cm, nil
}
