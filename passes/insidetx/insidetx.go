// Package insidetx reports that a retry re-runs statements, or Commit, on a transaction that was begun outside it.
package insidetx

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the insidetx rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "insidetx",
		Severity: report.Error,
		Summary:  "A retry re-runs statements, or Commit, on a transaction that was begun outside it.",
		Text:     doc,
	},
	Check: check,
}
