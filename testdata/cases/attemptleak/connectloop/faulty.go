// Package connectloop opens a new pool on every try and abandons the ones
// whose ping failed, adding load to a database that is already slow.
package connectloop

import (
	"database/sql"
	"time"
)

// Connect waits for the database to answer.
func Connect(dsn string) (db *sql.DB, err error) {
	for range 8 {
		db, err = sql.Open("pgx", dsn) // want "^attemptleak: "
		if err != nil {
			return nil, err
		}
		if err = db.Ping(); err == nil {
			return db, nil
		}
		time.Sleep(time.Second)
	}
	return nil, err
}
