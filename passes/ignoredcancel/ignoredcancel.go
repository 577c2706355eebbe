// Package ignoredcancel reports that a retry goes on sleeping and trying after its context or stop channel has fired.
package ignoredcancel

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the ignoredcancel rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "ignoredcancel",
		Severity: report.Warning,
		Summary:  "A retry goes on sleeping and trying after its context or stop channel has fired.",
		Text:     doc,
	},
	Check: check,
}
