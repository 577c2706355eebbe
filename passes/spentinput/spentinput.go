// Package spentinput reports that an attempt uses a reader, iterator, received value or context that an earlier one used up.
package spentinput

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the spentinput rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "spentinput",
		Severity: report.Error,
		Summary:  "An attempt uses a reader, iterator, received value or context that an earlier one used up.",
		Text:     doc,
	},
	Check: check,
}
