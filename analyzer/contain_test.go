package analyzer

import (
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
)

// It is not parallel, because it replaces the list of rules.
func TestPanicIsContainedToItsFunction(t *testing.T) {
	defer func(rules []*rule.Rule) { all = rules }(all)
	all = []*rule.Rule{{
		Doc: rule.Doc{Name: "faulty"},
		CheckFunc: func(_ *rule.Context, fn *ir.Func) []rule.Finding {
			finding := rule.Finding{At: &ir.Node{Src: fn.Decl}, Problem: "problem", Remedy: "remedy"}
			switch {
			case strings.HasSuffix(fn.Name, ".BreaksCheck"):
				panic("in the check")
			case strings.HasSuffix(fn.Name, ".BreaksFix"):
				finding.Fix = func(*edit.Editor) bool { panic("in the fix") }
			}
			return rule.One(finding)
		},
	}}
	dir := clitest.Tree(t, map[string]string{
		"go.mod": "module example.com/service\n\ngo 1.26\n",
		"a.go":   "package service\n\nfunc Before() {}\nfunc BreaksCheck() {}\nfunc BreaksFix() {}\nfunc After() {}\n",
	})
	outcome, err := driver.Run(t.Context(), driver.Options{Analyzer: New(Config{}), Dir: dir, Patterns: []string{"."}, CacheDir: "off"})
	if err != nil {
		t.Fatal(err)
	}
	var functions []string
	for _, finding := range outcome.Findings {
		functions = append(functions, finding.Function)
	}
	if want := []string{"Before", "BreaksFix", "After"}; !slices.Equal(functions, want) {
		t.Errorf("findings in %q, want %q", functions, want)
	}
	if len(outcome.Skipped) != 2 {
		t.Fatalf("skipped %+v, want two functions", outcome.Skipped)
	}
	clitest.Contains(t, outcome.Skipped[0].What+outcome.Skipped[0].Reason, "BreaksCheck", "a.go:4", "internal error: in the check")
	clitest.Contains(t, outcome.Skipped[1].What+outcome.Skipped[1].Reason, "BreaksFix", "a.go:5", "internal error: in the fix")
}
