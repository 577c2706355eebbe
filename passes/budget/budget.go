// Package budget reports that the waits of a retry cannot fit its deadline, or nested retries multiply.
package budget

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the budget rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "budget",
		Severity: report.Warning,
		Summary:  "The waits of a retry cannot fit its deadline, or nested retries multiply.",
		Text:     doc,
	},
	Check: check,
}
