package nested

import (
	"database/sql"
	"fmt"
	"log"
	"time"
)

const rounds = 3

func breaks(db *sql.DB) error {
	var err error
	for i := 0; i < rounds; i++ { // want "12"
		if err = ping(db); err == nil {
			break
		}
		log.Printf("attempt %d: %v", i, err)
		time.Sleep(time.Second)
	}
	if err != nil {
		return fmt.Errorf("database: %w", err)
	}
	return nil
}
