// Package driver runs the analyzer for the retryvet command. It compiles
// nothing: it type-checks from source, a package at a time, and caches facts,
// findings and types by content.
package driver

import (
	"context"
	"fmt"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/cache"
	"github.com/retryvet/retryvet/internal/golist"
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
	// Progress, if set, is called as packages are finished, never concurrently or after Run has returned.
	Progress func(done, total int)
	// CacheDir is the cache's folder, or "off". If it is empty, $RETRYVET_CACHE
	// decides, and then the user's cache directory.
	CacheDir string
}

// Outcome is the joined result of the packages that match the patterns.
type Outcome struct {
	// Result is sorted by place and free of duplicates. Skipped also names broken packages.
	report.Result
	// Digests holds the SHA-256 of each file that has a finding, as it was analyzed.
	Digests map[string][32]byte
}

// Run analyzes the packages that match the patterns. A package that cannot be
// built is no error: it is named in Skipped, as are the targets that import it.
func Run(ctx context.Context, options Options) (*Outcome, error) {
	if analyzer := options.Analyzer; analyzer == nil || len(analyzer.Requires) != 1 || len(analyzer.Requires[0].FactTypes) != 1 {
		return nil, fmt.Errorf("analyzer %v must require one analyzer with one type of fact", analyzer)
	}
	defer paceCollector()()
	store := cache.Open(options.CacheDir)
	listing, err := golist.List(ctx, golist.Query{
		Dir: options.Dir, Patterns: options.Patterns, Tags: options.Tags, Tests: options.Tests, Overlay: options.Overlay,
	}, store)
	if err != nil {
		return nil, err
	}
	run := newRun(options, listing, store)
	run.plan()
	err = schedule(ctx, run.units, run.process, func(u *unit, done int) {
		u.finish()
		if options.Progress != nil {
			options.Progress(done, len(run.units))
		}
	})
	if err != nil {
		return nil, err
	}
	store.Trim()
	return join(run.units), nil
}
