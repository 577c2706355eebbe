package missing

import (
	"database/sql"

	"github.com/cenkalti/backoff/v4"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

func zeroBackOff(db *sql.DB) error {
	return backoff.Retry(db.Ping, backoff.WithMaxRetries(&backoff.ZeroBackOff{}, 10)) // want "at once"
}

func noDuration(db *sql.DB) error {
	return retry.OnError(wait.Backoff{Steps: 8}, func(error) bool { return true }, db.Ping) // want "at once"
}
