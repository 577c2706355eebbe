// Package vettool runs the analyzer under go vet -vettool.
package vettool

import (
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// Invoked reports whether the arguments, without the program's name, come from go vet.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	return last == "-flags" || last == "-V=full" || strings.HasSuffix(last, "vet.cfg")
}

// Main answers one call from go vet and exits.
func Main(analyzer *analysis.Analyzer) {
	unitchecker.Main(analyzer)
}
