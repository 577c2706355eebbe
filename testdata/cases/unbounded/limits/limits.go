// Package limits holds limits that are never reached.
package limits

import (
	"database/sql"
	"errors"
	"fmt"
	"log"
	"net/http"
	"time"
)

const maxTries = 5

func SteppedOver(db *sql.DB) error {
	left := 0
	for { // want "never reaches"
		err := db.Ping()
		left--
		if err == nil || left == 0 {
			return err
		}
		time.Sleep(time.Second)
	}
}

func NeverStepped(db *sql.DB) (err error) {
	tries := 0
	for tries < maxTries { // want "unbounded"
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func StepSkipped(url string) error {
	tries := 0
	for tries < maxTries { // want "unbounded"
		resp, err := http.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		resp.Body.Close()
		if resp.StatusCode < 500 {
			return nil
		}
		tries++
		time.Sleep(time.Second)
	}
	return errors.New("unavailable")
}

func TestSkipped(url string) error {
	tries := 0
	for { // want "unbounded"
		resp, err := http.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		resp.Body.Close()
		if resp.StatusCode < 500 {
			return nil
		}
		tries++
		if tries >= maxTries {
			return errors.New(resp.Status)
		}
		time.Sleep(time.Second)
	}
}

func CounterInLoop(db *sql.DB) error {
	for { // want "unbounded"
		tries := 0
		err := db.Ping()
		if err == nil {
			return nil
		}
		if tries++; tries >= maxTries {
			return err
		}
		time.Sleep(time.Second)
	}
}

func PauseForElapsed(db *sql.DB) (err error) {
	var waited time.Duration
	for waited < time.Minute { // want "never reaches"
		if err = db.Ping(); err == nil {
			return nil
		}
		waited = min(2*waited+time.Second, 8*time.Second)
		time.Sleep(waited)
	}
	return err
}

type tally struct{ failures int }

func (t tally) spent() bool {
	t.failures++
	return t.failures > maxTries
}

func CountsOnCopy(db *sql.DB) error {
	var t tally
	for { // want "never reaches"
		err := db.Ping()
		if err == nil || t.spent() {
			return err
		}
		time.Sleep(time.Second)
	}
}

type Allowance struct{ left time.Duration }

func (a *Allowance) hold(cause error) error {
	time.Sleep(time.Second)
	if a.left -= time.Second; a.left <= 0 {
		return fmt.Errorf("waited long enough: %w", cause)
	}
	return nil
}

func SpentOnlyLogged(db *sql.DB, a *Allowance) error {
	for { // want "no cap"
		err := db.Ping()
		if err == nil {
			return nil
		}
		if err := a.hold(err); err != nil {
			log.Print(err)
		}
	}
}

func Connect(db *sql.DB) error { return connect(db, maxTries) }

func connect(db *sql.DB, retries int) error {
	err := db.Ping()
	if err != nil && retries > 0 {
		time.Sleep(time.Second)
		return connect(db, retries) // want "unbounded"
	}
	return err
}

// Reach has no count to repair.
func Reach(db *sql.DB) error {
	if err := db.Ping(); err != nil {
		time.Sleep(time.Second)
		return Reach(db) // want "no cap"
	}
	return nil
}
