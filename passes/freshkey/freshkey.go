// Package freshkey reports that an idempotency key changes between attempts, or stays while the operation changes.
package freshkey

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the freshkey rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "freshkey",
		Severity: report.Error,
		Summary:  "An idempotency key changes between attempts, or stays while the operation changes.",
		Text:     doc,
	},
	Check: check,
}
