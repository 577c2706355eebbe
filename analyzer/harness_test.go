package analyzer_test

import (
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/checker"
	"golang.org/x/tools/go/packages"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/report"
)

// analyze runs the command's driver, which is the quickest, with no cache.
func analyze(t *testing.T, config analyzer.Config, dir string, overlay map[string][]byte, patterns ...string) report.Result {
	t.Helper()
	outcome, err := driver.Run(t.Context(), driver.Options{
		Analyzer: analyzer.New(config), Dir: dir, Patterns: patterns, Overlay: overlay, CacheDir: "off",
	})
	if err != nil {
		t.Fatal(err)
	}
	return outcome.Result
}

// mustBeWhole fails if any package or function was left out of a result.
func mustBeWhole(t *testing.T, result report.Result) {
	t.Helper()
	if len(result.Skipped) > 0 {
		t.Fatalf("skipped: %+v", result.Skipped)
	}
}

// load type-checks packages and their tests once, for any number of stock analyses.
func load(t *testing.T, dir string, patterns ...string) []*packages.Package {
	t.Helper()
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadAllSyntax | packages.NeedModule, Dir: dir, Tests: true}, patterns...)
	if err != nil || packages.PrintErrors(loaded) > 0 {
		t.Fatalf("loading %v: %v", patterns, err)
	}
	return loaded
}

// stock runs an analyzer under the driver of x/tools.
func stock(t *testing.T, a *analysis.Analyzer, loaded []*packages.Package) []*checker.Action {
	t.Helper()
	graph, err := checker.Analyze([]*analysis.Analyzer{a}, loaded, nil)
	if err != nil {
		t.Fatal(err)
	}
	return graph.Roots
}
