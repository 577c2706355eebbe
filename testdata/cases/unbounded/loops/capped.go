// Package loops holds loops with no limit, in the shapes that a cap has to fit.
package loops

import (
	"database/sql"
	"fmt"
	"log"
	"net"
	"net/http"
	"sync"
	"time"
)

func Plain(db *sql.DB) error {
	for { // want "no cap"
		err := db.Ping()
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
}

func ErrorInHeader(db *sql.DB) error {
	for { // want "no cap"
		if err := db.Ping(); err == nil {
			break
		}
		log.Print("retrying")
		time.Sleep(time.Second)
	}
	return nil
}

// The attempt's connection is closed before the loop gives up.
func CleansUp(dsn string) (*sql.DB, error) {
	// Wait for the server.
	for { // want "no cap"
		db, err := sql.Open("mysql", dsn)
		if err != nil {
			return nil, err
		}
		if err = db.Ping(); err != nil {
			db.Close()
			log.Printf("retrying: %v", err)
			time.Sleep(time.Second)
			continue
		}
		return db, nil
	}
}

func OwnCounter(addr string) (conn net.Conn, err error) {
	for i := 0; ; i++ { // want "no cap"
		conn, err = net.Dial("tcp", addr)
		if err != nil {
			time.Sleep(time.Duration(i) * time.Second)
		} else {
			return conn, nil
		}
	}
}

func FailureIsCondition(db *sql.DB) error {
	for err := db.Ping(); err != nil; err = db.Ping() { // want "no cap"
		time.Sleep(time.Second)
	}
	return nil
}

func ErrorOrStatus(url string) (*http.Response, error) {
	for { // want "no cap"
		resp, err := http.Get(url)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if resp.StatusCode < 500 {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(time.Second)
	}
}

func Switched(db *sql.DB, attempt int) (int, error) {
	for { // want "no cap"
		err := db.QueryRow("SELECT n FROM counts WHERE id = $1", attempt).Scan(&attempt)
		switch {
		case err == nil:
			return attempt, nil
		case err == sql.ErrNoRows:
			return -1, fmt.Errorf("no count: %w", err)
		}
		time.Sleep(time.Second)
	}
}

func Jumps(db *sql.DB) error {
again: // want "no cap"
	if err := db.Ping(); err != nil {
		time.Sleep(time.Second)
		goto again
	}
	return nil
}

func Pages(db *sql.DB) (last int, err error) {
	for { // want "no cap"
		var next int
		err := db.QueryRow("SELECT next FROM pages WHERE id = $1", last).Scan(&next)
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if next == 0 {
			return last, nil
		}
		last = next
	}
}

func MeantForOuterLoop(db *sql.DB, shelves []int) (failed bool) {
	for _, shelf := range shelves {
		for page := 0; ; { // want "no cap"
			time.Sleep(time.Millisecond)
			err := db.QueryRow("SELECT next FROM pages WHERE shelf = $1 AND id = $2", shelf, page).Scan(&page)
			if err != nil {
				failed = true
				continue
			}
			if page == 0 {
				break
			}
		}
	}
	return failed
}

func ErrorMayBeNil(url string) (*http.Response, error) {
	for { // want "no cap"
		resp, err := http.Get(url)
		if err == nil && resp.StatusCode < 500 {
			return resp, nil
		}
		if err == nil {
			resp.Body.Close()
		}
		time.Sleep(time.Second)
	}
}

// The rest get no edit.

func NoErrorResult(db *sql.DB) *sql.DB {
	for { // want "no cap"
		if db.Ping() == nil {
			return db
		}
		time.Sleep(time.Second)
	}
}

func UnlocksAfterwards(db *sql.DB, mu *sync.Mutex) error {
	mu.Lock()
	for { // want "no cap"
		err := db.Ping()
		if err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	mu.Unlock()
	return nil
}

func errorIsDropped(db *sql.DB) error {
	for { // want "no cap"
		err := db.Ping()
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
}

func Start(db *sql.DB) { _ = errorIsDropped(db) }
