// Package deadretry reports that a retry can never make a second attempt.
package deadretry

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the deadretry rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "deadretry",
		Severity: report.Warning,
		Summary:  "A retry can never make a second attempt.",
		Text:     doc,
	},
	Check: check,
}
