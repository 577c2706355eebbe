package shapes

import (
	"context"
	"database/sql"
	"errors"
	"net/http"
	"strings"
	"syscall"
	"time"

	"github.com/cenkalti/backoff/v4"
)

// Only the server can say whether it honours a key, and without one there is little left to retry.
func Order(url, order string, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		resp, err := http.Post(url+"/orders", "text/plain", strings.NewReader(order)) // want "^ambiguous: "
		if err != nil {
			return err
		}
		return resp.Body.Close()
	}, policy)
}

// A serializable transaction learns of a lost race at Commit, and that must still be retried.
func Serializable(ctx context.Context, db *sql.DB, policy backoff.BackOff) error {
	return backoff.Retry(func() error { // want "^ambiguous: "
		tx, err := db.BeginTx(ctx, &sql.TxOptions{Isolation: sql.LevelSerializable})
		if err != nil {
			return err
		}
		defer tx.Rollback()
		if _, err := tx.Exec(addPoints); err != nil {
			return err
		}
		return tx.Commit()
	}, policy)
}

// Transient serves other packages, whose work may be idempotent.
func Transient(err error) bool {
	return errors.Is(err, syscall.ECONNREFUSED) || errors.Is(err, syscall.ECONNRESET)
}

func SharedList(db *sql.DB) error {
	for attempt := 1; ; attempt++ {
		_, err := db.Exec(addPoints) // want "^ambiguous: "
		if attempt == 3 || !Transient(err) {
			return err
		}
		time.Sleep(time.Second)
	}
}
