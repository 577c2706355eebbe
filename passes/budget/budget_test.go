package budget_test

import (
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Rule(t, "budget") }

func TestMaxWait(t *testing.T) {
	ruletest.Run(t, analyzer.Config{Enable: []string{"budget"}, MaxWait: "10s"}, "./strict/budget/maxwait")
}
