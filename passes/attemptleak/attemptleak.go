// Package attemptleak reports that a failed attempt leaves a connection, transaction or response open.
package attemptleak

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the attemptleak rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "attemptleak",
		Severity: report.Warning,
		Summary:  "A failed attempt leaves a connection, transaction or response open.",
		Text:     doc,
	},
	Check: check,
}
