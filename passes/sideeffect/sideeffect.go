// Package sideeffect reports that a retry repeats an effect that has already happened and that no rollback undoes.
package sideeffect

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the sideeffect rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "sideeffect",
		Severity: report.Error,
		Summary:  "A retry repeats an effect that has already happened and that no rollback undoes.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
