package backoff_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Rule(t, "backoff") }

func TestStrict(t *testing.T) { ruletest.Strict(t, "backoff") }

func TestFixKeepsToTheModulesGoVersion(t *testing.T) {
	module := filepath.Join(analysistest.TestData(), "oldgo")
	analysistest.RunWithSuggestedFixes(t, module, analyzer.New(analyzer.Config{Enable: []string{"backoff"}}), ".")
}
