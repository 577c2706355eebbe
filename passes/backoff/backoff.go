// Package backoff reports that the pause between attempts is missing, skipped or miscalculated.
package backoff

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the backoff rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "backoff",
		Severity: report.Warning,
		Summary:  "The pause between attempts is missing, skipped or miscalculated.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
