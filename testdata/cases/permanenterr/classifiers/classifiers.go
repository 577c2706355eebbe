// Package classifiers holds classifiers that name a refusal and serve one retry.
package classifiers

import (
	"database/sql"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

func repeat(again func(error) bool, op func() error) (err error) {
	for range 5 {
		if err = op(); err == nil || !again(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func insert(db *sql.DB, name string) error {
	_, err := db.Exec("INSERT INTO users (name) VALUES ($1)", name)
	return err
}

func code(err error) string {
	var pgErr *pgconn.PgError
	if errors.As(err, &pgErr) {
		return pgErr.Code
	}
	return ""
}

func inChain(err error) bool {
	c := code(err)
	return c == "23505" || c == "40001" || c == "23503" || c == "40P01"
}

func Chain(db *sql.DB, name string) error {
	return repeat(inChain, func() error { return insert(db, name) }) // want "retries a"
}

func inCase(err error) bool {
	switch code(err) {
	case "40001", "23514":
		return true
	case "23505": // lost a race
		return true
	}
	return false
}

func Cases(db *sql.DB, name string) error {
	return repeat(inCase, func() error { return insert(db, name) }) // want "retries a"
}

const uniqueViolation = "23505"

var passing = []string{
	"40001",
	// Taken by another writer.
	uniqueViolation,
	"40P01",
}

func Table(db *sql.DB, name string) error {
	return repeat(func(err error) bool { return slices.Contains(passing, code(err)) }, func() error { return insert(db, name) }) // want "unique violation"
}

func Negated(db *sql.DB, name string) (err error) {
	for range 5 { // want "unique violation"
		err = insert(db, name)
		if c := code(err); c != "40001" && c != "23505" {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func byText(err error) bool {
	if strings.Contains(err.Error(), "duplicate key") {
		return true
	}
	return strings.Contains(err.Error(), "deadlock")
}

func Text(db *sql.DB, name string) error {
	return repeat(byText, func() error { return insert(db, name) }) // want "retries a"
}

func notDenied(err error) bool {
	var pgErr *pgconn.PgError
	if !errors.As(err, &pgErr) {
		return false
	}
	switch pgErr.Code {
	case "42P01": // no such table
		return false
	}
	return true
}

func DenyList(db *sql.DB, name string) error {
	return repeat(notDenied, func() error { return insert(db, name) }) // want "constraint violations"
}

func Statuses(url string) (status int, err error) {
	for range 5 {
		resp, err := http.Get(url)
		if err != nil {
			return 0, err
		}
		resp.Body.Close()
		switch status = resp.StatusCode; status {
		case http.StatusTooManyRequests, http.StatusBadRequest, http.StatusServiceUnavailable: // want "400 Bad Request"
			time.Sleep(time.Second)
		default:
			return status, nil
		}
	}
	return status, errors.New("out of attempts")
}

// Transient may serve retries of other packages, so it gets no edit.
func Transient(err error) bool { return code(err) == "40001" || code(err) == "23505" }

func Exported(db *sql.DB, name string) error {
	return repeat(Transient, func() error { return insert(db, name) }) // want "unique violation"
}

// shared gets no edit, because NextNumber needs the code.
func shared(err error) bool { return code(err) == "40001" || code(err) == "23505" }

func SharedClassifier(db *sql.DB, name string) error {
	return repeat(shared, func() error { return insert(db, name) }) // want "unique violation"
}

func NextNumber(db *sql.DB) error {
	return repeat(shared, func() error {
		var n int
		if err := db.QueryRow("SELECT max(n) FROM tickets").Scan(&n); err != nil {
			return err
		}
		_, err := db.Exec("INSERT INTO tickets (n) VALUES ($1)", n+1)
		return err
	})
}
