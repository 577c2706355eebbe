package autofix

import (
	"regexp"

	"github.com/retryvet/retryvet/internal/report"
)

// lineAndColumn is the part of a skipped function's name that an edit above it changes.
var lineAndColumn = regexp.MustCompile(`\.go:\d+(:\d+)?`)

// newSkip returns something that could be analyzed before and no longer can.
// The driver skips a package that does not type-check.
func newSkip(before, after []report.Skip) (report.Skip, bool) {
	known := map[string]bool{}
	for _, skip := range before {
		known[lineAndColumn.ReplaceAllString(skip.What, "")] = true
	}
	for _, skip := range after {
		if !known[lineAndColumn.ReplaceAllString(skip.What, "")] {
			return skip, true
		}
	}
	return report.Skip{}, false
}
