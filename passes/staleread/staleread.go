// Package staleread reports that a retry writes back data that was loaded before it, with no reload.
package staleread

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the staleread rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "staleread",
		Severity: report.Error,
		Summary:  "A retry writes back data that was loaded before it, with no reload.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
