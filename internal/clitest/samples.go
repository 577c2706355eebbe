package clitest

import (
	"strings"

	"github.com/retryvet/retryvet/internal/source"
)

// Unbounded is a file with one finding, at UnboundedLine, whose fix is an edit.
const Unbounded = `// Package shop sells crêpes.
package shop

import (
	"database/sql"
	"time"
)

// Wait returns when the café's database answers.
func Wait(db *sql.DB) error {
	for {
		err := db.Ping()
		if err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
}
`

// UnboundedLine is the line of the loop in Unbounded.
const UnboundedLine = 11

// Encoding is a way in which an editor saves a file.
type Encoding struct {
	Name, Prefix, LineEnding string
}

// Encodings lists the ways that must all give the same results.
var Encodings = []Encoding{
	{"LF", "", "\n"},
	{"CRLF", "", "\r\n"},
	{"BOM and CRLF", source.BOM, "\r\n"},
}

// Save returns the bytes of a file that holds text.
func (e Encoding) Save(text string) string {
	return e.Prefix + strings.ReplaceAll(text, "\n", e.LineEnding)
}
