package nested

import (
	"database/sql"
	"fmt"
	"time"
)

func keepsLast(db *sql.DB) error {
	var last error
	for range 3 { // want "12"
		err := ping(db)
		if err == nil {
			return nil
		}
		last = err
		time.Sleep(time.Second)
	}
	return fmt.Errorf("database: %w", last)
}
