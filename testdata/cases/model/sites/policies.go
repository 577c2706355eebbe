package sites

import (
	"context"
	"database/sql"
	"math/rand/v2"
	"time"
)

func Doubling(db *sql.DB) error {
	pause := 100 * time.Millisecond
	for attempt := 1; ; attempt++ { // site: for; attempts: 5; pause: 100ms to 800ms; total wait: 1.5s
		err := db.Ping()
		if err == nil || attempt >= 5 {
			return err
		}
		time.Sleep(pause)
		pause *= 2
	}
}

func CappedPause(db *sql.DB) error {
	for attempt := 0; ; attempt++ { // site: for; attempts: 6; pause: 1s to 4s; total wait: 15s
		err := db.Ping()
		if err == nil || attempt == 5 {
			return err
		}
		time.Sleep(min(time.Second<<attempt, 4*time.Second))
	}
}

func Jittered(db *sql.DB) (err error) {
	for range 3 { // site: range; attempts: 3; pause: 100ms with jitter
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Duration(rand.IntN(100)) * time.Millisecond)
	}
	return err
}

func CallersPolicy(db *sql.DB, attempts int, pause time.Duration) (err error) {
	for range attempts { // site: range; attempts: unknown; pause: unknown; total wait: unknown
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(pause)
	}
	return err
}

func UntilCancelled(ctx context.Context, db *sql.DB) error {
	for { // site: for; attempts: unlimited; pause: 1s; total wait: unlimited; cancellable
		if db.PingContext(ctx) == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func ForEver(db *sql.DB) error {
	for { // site: for; attempts: unlimited; total wait: unlimited; not cancellable // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func Nested(db *sql.DB) (err error) {
	for range 4 { // site: range; attempts: 4 (12 with nested retries) // want "^budget: "
		if err = ThreeClause(db); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}
