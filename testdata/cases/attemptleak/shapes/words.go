package shapes

import (
	"database/sql"
	"time"

	"github.com/cenkalti/backoff/v4"
)

type Service struct{ db *sql.DB }

// Others may be using the field's pool.
func (s *Service) Open(dsn string) (err error) {
	for range 3 {
		if s.db, err = sql.Open("pgx", dsn); err != nil { // want "^attemptleak: "
			return err
		}
		if err = s.db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

// The variable starts with the caller's pool, and one return serves success and failure.
func Replace(db *sql.DB, dsn string, policy backoff.BackOff) (*sql.DB, error) {
	err := backoff.Retry(func() (err error) {
		if db, err = sql.Open("pgx", dsn); err != nil { // want "^attemptleak: "
			return err
		}
		return db.Ping()
	}, policy)
	return db, err
}
