// Package unbounded reports that a retry has no cap, deadline or stop signal, or has a limit that it never reaches.
package unbounded

import (
	_ "embed"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

//go:embed doc.md
var doc string

// Rule is the unbounded rule.
var Rule = &rule.Rule{
	Doc: rule.Doc{
		Name:     "unbounded",
		Severity: report.Warning,
		Summary:  "A retry has no cap, deadline or stop signal, or has a limit that it never reaches.",
		Text:     doc,
	},
	Check:  check,
	Advise: advise,
}
