package hidden

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	corev1 "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/util/retry"
)

func transfer(db *sql.DB, from, to int) error {
	return inTx(db, func(tx *sql.Tx) error {
		if _, err := tx.Exec("UPDATE accounts SET balance = balance - 1 WHERE id = $1", from); err != nil {
			return fmt.Errorf("debit %d by 100%%: %v", from, err) // want "hides"
		}
		if _, err := tx.Exec("UPDATE accounts SET balance = balance + 1 WHERE id = $1", to); err != nil {
			return fmt.Errorf("credit: %s", err.Error()) // want "hides"
		}
		return nil
	})
}

func cockroach(ctx context.Context, db *sql.DB) error {
	return crdb.ExecuteTx(ctx, db, nil, func(tx *sql.Tx) error {
		if _, err := tx.Exec("UPDATE stock SET n = n - 1"); err != nil {
			return fmt.Errorf("take: %v", err) // want "hides"
		}
		return nil
	})
}

func label(ctx context.Context, pods corev1.PodInterface) error {
	return retry.RetryOnConflict(retry.DefaultRetry, func() error {
		pod, err := pods.Get(ctx, "web", metav1.GetOptions{})
		if err != nil {
			return fmt.Errorf("get: %v", err)
		}
		pod.Labels["seen"] = "yes"
		if _, err := pods.Update(ctx, pod, metav1.UpdateOptions{}); err != nil {
			return fmt.Errorf("update: %v", err) // want "hides"
		}
		return nil
	})
}

func get(s Store) (string, error) {
	value, err := s.Get("k")
	if err != nil {
		return "", fmt.Errorf("get: %v", err)
	}
	return value, nil
}

func inLoop(s Store) (value string, err error) {
	for range 3 {
		if value, err = get(s); !errors.Is(err, errBusy) { // want "hides"
			break
		}
		time.Sleep(time.Second)
	}
	return value, err
}

func wrappedGet(s Store) (string, error) {
	value, err := s.Get("k")
	if err != nil {
		return "", fmt.Errorf("get: %w", err)
	}
	return value, nil
}

func compares(s Store) (value string, err error) {
	for range 3 {
		if value, err = wrappedGet(s); err != errBusy { // want "does not unwrap"
			break
		}
		time.Sleep(time.Second)
	}
	return value, err
}
