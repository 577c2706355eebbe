// Package summary passes what is known of a package's functions to its importers.
package summary

import (
	"golang.org/x/tools/go/analysis"
)

// Fact is the summary of a package.
type Fact struct{ Data []byte }

// AFact marks Fact as an analysis fact.
func (*Fact) AFact() {}

// NewAnalyzer returns the analyzer that exports summaries.
func NewAnalyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		Name:      "retryvetsummary",
		Doc:       "summarize functions for retryvet",
		FactTypes: []analysis.Fact{new(Fact)},
		Run:       func(*analysis.Pass) (any, error) { return nil, nil },
	}
}
