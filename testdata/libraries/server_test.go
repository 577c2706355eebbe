package libraries

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"net/http"
	"time"
)

// A retry that gets this far is taken to be endless, and let go.
const (
	maxCalls = 300
	maxTime  = 30 * 24 * time.Hour
)

// failingServer records when it is called.
type failingServer struct {
	failure error
	onCall  func()
	db      *sql.DB

	calls   []time.Time
	endless bool
}

func (s *failingServer) Ping() error {
	s.onCall()
	time.Sleep(time.Nanosecond) // so that a cancellation spreads, and a retry with no pause reaches its deadline
	s.calls = append(s.calls, time.Now())
	if s.endless = len(s.calls) >= maxCalls || time.Since(s.calls[0]) > maxTime; s.endless {
		return nil
	}
	return s.failure
}

func (s *failingServer) Get() (string, error) { return "", s.Ping() }
func (s *failingServer) Client() *http.Client { return &http.Client{Transport: s} }
func (s *failingServer) DB() *sql.DB          { return s.db }

func (s *failingServer) RoundTrip(*http.Request) (*http.Response, error) {
	status := http.StatusOK
	if s.Ping() != nil {
		status = http.StatusServiceUnavailable
	}
	return &http.Response{StatusCode: status, Body: http.NoBody}, nil
}

// agreeable is a database driver, connection and transaction that accepts everything.
type agreeable struct{}

func (a agreeable) Connect(context.Context) (driver.Conn, error) { return a, nil }
func (a agreeable) Open(string) (driver.Conn, error)             { return a, nil }
func (a agreeable) Driver() driver.Driver                        { return a }
func (a agreeable) Begin() (driver.Tx, error)                    { return a, nil }
func (agreeable) Prepare(string) (driver.Stmt, error)            { return nil, errors.ErrUnsupported }
func (agreeable) Commit() error                                  { return nil }
func (agreeable) Rollback() error                                { return nil }
func (agreeable) Close() error                                   { return nil }

func (agreeable) ExecContext(context.Context, string, []driver.NamedValue) (driver.Result, error) {
	return driver.ResultNoRows, nil
}

type serializationFailure struct{}

func (serializationFailure) Error() string    { return "restart transaction" }
func (serializationFailure) SQLState() string { return "40001" }
