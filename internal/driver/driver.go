// Package driver runs the analyzer for the retryvet command.
package driver

import (
	"context"
	"errors"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/report"
)

// Options says what to analyze.
type Options struct {
	// Analyzer yields a *report.Result for each package.
	Analyzer *analysis.Analyzer
	// Settings is part of every cache key: equal text means equal behaviour of Analyzer.
	Settings string
	Dir      string
	Patterns []string
	// Tags is a comma-separated list of build tags.
	Tags string
	// Tests includes test files.
	Tests bool
	// Overlay replaces the contents of files, by absolute path.
	Overlay map[string][]byte
	// Progress, if set, is called as packages are finished.
	Progress func(done, total int)
}

// Outcome is the joined result of the packages that match the patterns.
type Outcome struct {
	// Result is sorted by place and free of duplicates. Skipped also names broken packages.
	report.Result
	// Digests holds the SHA-256 of each file that has a finding, as it was analyzed.
	Digests map[string][32]byte
}

// Run analyzes the packages that match the patterns.
func Run(context.Context, Options) (*Outcome, error) {
	return nil, errors.ErrUnsupported
}
