package libraries

import (
	"database/sql"
	"time"

	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/util/retry"
)

func flat(db *sql.DB) error {
	policy := wait.Backoff{
		Steps:    5,
		Duration: time.Second,
		Factor:   1,
	}
	return retry.OnError(policy, func(error) bool { return true }, db.Ping) // want "fixed interval"
}
