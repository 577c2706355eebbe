package analyzer

import (
	"fmt"
	"strings"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
)

// Rules describes every rule.
func Rules() []rule.Doc {
	return []rule.Doc{{Name: "unbounded", Severity: report.Warning, Summary: "A retry has no cap, deadline or stop signal."}}
}

// Explain describes one rule.
func Explain(name string) (rule.Doc, error) {
	var names []string
	for _, doc := range Rules() {
		if doc.Name == name {
			return doc, nil
		}
		names = append(names, doc.Name)
	}
	return rule.Doc{}, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(names, ", "))
}
