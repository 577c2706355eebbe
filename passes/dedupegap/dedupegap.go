// Package dedupegap reports that an idempotency record and the effect that it guards do not commit together.
package dedupegap

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the dedupegap rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "dedupegap",
		Severity: report.Error,
		Summary:  "An idempotency record and the effect that it guards do not commit together.",
		Text:     doc,
	},
	CheckFunc: check,
	Advise:    advise,
}
