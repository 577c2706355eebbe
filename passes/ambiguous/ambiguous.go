// Package ambiguous reports that work that is not idempotent is retried after a failure that leaves its outcome unknown.
package ambiguous

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the ambiguous rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "ambiguous",
		Severity: report.Error,
		Summary:  "Work that is not idempotent is retried after a failure that leaves its outcome unknown.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
