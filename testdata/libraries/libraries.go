// Package libraries uses each retry library in the ways that retryvet claims to read.
// Each method is one case, with one retry. The test of this package runs them and
// records what happens; internal/catalog compares that with the inventory.
package libraries

import (
	"database/sql"
	"net/http"
)

// Server fails every call. Its implementation is in the test, out of the analyzer's sight.
type Server interface {
	Ping() error
	Get() (string, error)
	// Client answers every request with 503.
	Client() *http.Client
	// DB accepts every statement.
	DB() *sql.DB
}
