// Package carryover reports that what a failed attempt left in outer state is used as if the attempt had counted.
package carryover

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the carryover rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "carryover",
		Severity: report.Error,
		Summary:  "What a failed attempt left in outer state is used as if the attempt had counted.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
