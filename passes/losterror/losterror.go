// Package losterror reports that the attempts run out and the caller sees success.
package losterror

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the losterror rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "losterror",
		Severity: report.Error,
		Summary:  "The attempts run out and the caller sees success.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
