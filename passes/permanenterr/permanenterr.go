// Package permanenterr reports that a retry repeats a failure that the same input will always cause.
package permanenterr

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the permanenterr rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "permanenterr",
		Severity: report.Warning,
		Summary:  "A retry repeats a failure that the same input will always cause.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
