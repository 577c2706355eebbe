package analyzer_test

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/ruletest"
)

// faults lists findings as "function: rule", sorted, which does not depend on places or wording.
func faults(findings []report.Finding) []string {
	var list []string
	for _, finding := range findings {
		list = append(list, finding.Function+": "+finding.Rule)
	}
	slices.Sort(list)
	return list
}

func sameList(t *testing.T, got, want []string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func TestSettingsStandForDirectives(t *testing.T) {
	t.Parallel()
	const remote, user = "cases/directives/declared/remote", "./directives/declared/user"
	dir, file := ruletest.Module(t), filepath.FromSlash("directives/declared/remote/remote.go")
	undeclared := map[string][]byte{filepath.Join(dir, file): []byte(strings.ReplaceAll(clitest.Read(t, dir, file), "//retryvet:", "// "))}
	config := analyzer.Config{
		Retries:    []string{remote + ".Submit", remote + ".Platform.Execute"},
		Effect:     []string{remote + ".Ring", remote + ".Platform.Frob"},
		Idempotent: []string{remote + ".Announce", remote + ".Platform.Publish"},
	}
	sameList(t, faults(analyze(t, config, dir, undeclared, user).Findings), faults(analyze(t, analyzer.Config{}, dir, nil, user).Findings))
	// With neither, every declared call comes out the other way.
	sameList(t, faults(analyze(t, analyzer.Config{}, dir, undeclared, user).Findings),
		[]string{"IdempotentFunction: sideeffect", "IdempotentMethod: sideeffect", "UndeclaredSend: sideeffect"})
}

func TestChoiceOfRules(t *testing.T) {
	t.Parallel()
	loaded := load(t, ruletest.Module(t), "./directives/ignore")
	findings := func(config analyzer.Config) []report.Finding {
		return stock(t, analyzer.New(config), loaded)[0].Result.(*report.Result).Findings
	}
	rules := func(config analyzer.Config) []string {
		seen := map[string]bool{}
		for _, finding := range findings(config) {
			seen[finding.Rule] = true
		}
		return slices.Sorted(maps.Keys(seen))
	}
	t.Run("enable", func(t *testing.T) {
		sameList(t, rules(analyzer.Config{Enable: []string{"unbounded"}}), []string{"directive", "unbounded"})
	})
	t.Run("disable", func(t *testing.T) {
		sameList(t, rules(analyzer.Config{Disable: []string{"unbounded"}}), []string{"directive", "ignoredcancel"})
	})
	t.Run("an ignore of a rule that is off is not unused", func(t *testing.T) {
		for _, finding := range findings(analyzer.Config{Disable: []string{"unbounded"}}) {
			if strings.Contains(finding.Message, "no unbounded finding") {
				t.Errorf("line %d: %s", finding.Range.Start.Line, finding.Message)
			}
		}
	})
	t.Run("an ignore silences advice", func(t *testing.T) {
		got := faults(findings(analyzer.Config{Enable: []string{"backoff"}, Strict: true}))
		if slices.Contains(got, "OnlyAdvice: backoff") || !slices.Contains(got, "TrailingCoversOneLine: backoff") {
			t.Errorf("got %q, want advice on the fixed interval in TrailingCoversOneLine only", got)
		}
	})
	t.Run("a wrong setting fails the analysis", func(t *testing.T) {
		err := stock(t, analyzer.New(analyzer.Config{Enable: []string{"endless"}}), loaded)[0].Err
		if err == nil || !strings.Contains(err.Error(), `"endless"`) {
			t.Errorf("got %v, want an error that names the rule", err)
		}
	})
}
