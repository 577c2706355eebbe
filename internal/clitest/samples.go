package clitest

import (
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/source"
)

// Unbounded is a file with one finding, at 11:2, whose fix is an edit.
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

// AcrossPackages returns a module with an insidetx finding that only facts
// about another package can give.
func AcrossPackages() map[string]string {
	return map[string]string{
		"go.mod": GoMod,
		"again/again.go": `package again

import "time"

func Do(attempt func() error) (err error) {
	for range 3 {
		if err = attempt(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}
`,
		"orders/orders.go": `package orders

import (
	"database/sql"

	"example.com/shop/again"
)

func Close(tx *sql.Tx) error {
	return again.Do(func() error {
		_, err := tx.Exec("UPDATE orders SET open = false")
		return err
	})
}
`,
	}
}

// Fixed returns what -fix makes of a file, which it must leave with no finding.
func Fixed(t testing.TB, retryvet, text string) string {
	t.Helper()
	dir := Tree(t, map[string]string{"go.mod": GoMod, "a.go": text})
	Run(t, dir, retryvet, "-fix").Expect(t, 0)
	fixed := Read(t, dir, "a.go")
	if fixed == text {
		t.Fatal("-fix changed nothing")
	}
	return fixed
}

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
