// Package driver runs the analyzer for the retryvet command.
package driver

import (
	"cmp"
	"context"
	"crypto/sha256"
	"os"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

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
func Run(ctx context.Context, options Options) (*Outcome, error) {
	pkgs, err := packages.Load(&packages.Config{
		Context: ctx, Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: options.Dir, Tests: options.Tests,
		Overlay: options.Overlay, BuildFlags: []string{"-tags=" + options.Tags},
	}, options.Patterns...)
	if err != nil {
		return nil, err
	}
	graph, err := checker.Analyze([]*analysis.Analyzer{options.Analyzer}, pkgs, nil)
	if err != nil {
		return nil, err
	}
	outcome := &Outcome{Digests: map[string][32]byte{}}
	for _, action := range graph.Roots {
		if action.Err != nil {
			reason := action.Err.Error()
			if len(action.Package.Errors) > 0 {
				reason = action.Package.Errors[0].Error()
			}
			outcome.Skipped = append(outcome.Skipped, report.Skip{What: action.Package.PkgPath, Reason: reason})
			continue
		}
		result := action.Result.(*report.Result)
		outcome.Findings = append(outcome.Findings, result.Findings...)
		outcome.Sites = append(outcome.Sites, result.Sites...)
		outcome.Skipped = append(outcome.Skipped, result.Skipped...)
	}
	slices.SortFunc(outcome.Findings, func(a, b report.Finding) int {
		return cmp.Or(cmp.Compare(a.Range.File, b.Range.File), a.Range.Start.Offset-b.Range.Start.Offset)
	})
	for _, finding := range outcome.Findings {
		text, ok := options.Overlay[finding.Range.File]
		if !ok {
			if text, err = os.ReadFile(finding.Range.File); err != nil {
				return nil, err
			}
		}
		outcome.Digests[finding.Range.File] = sha256.Sum256(text)
	}
	return outcome, ctx.Err()
}
