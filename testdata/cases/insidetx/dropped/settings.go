package dropped

import (
	"database/sql"
	"fmt"
	"log"
	"time"
)

// Loop loses its settings and their imports along with the retry.
func Loop(tx *sql.Tx) (int64, error) {
	const attempts = 3
	var last error
	for range attempts { // want "drop this retry"
		result, err := tx.Exec(credit)
		if err == nil {
			return result.RowsAffected()
		}
		if !deadlocked(err) {
			return 0, fmt.Errorf("credit: %w", err)
		}
		last = err
		log.Printf("retrying: %v", err)
		time.Sleep(10 * time.Millisecond)
	}
	return 0, fmt.Errorf("after %d attempts: %w", attempts, last)
}
