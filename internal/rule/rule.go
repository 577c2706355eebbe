// Package rule defines what a rule is and what it hands to the analyzer.
package rule

import (
	"time"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/summary"
)

// Rule is one check with its documentation.
type Rule struct {
	Doc
	// Check looks at a site of any kind.
	Check func(*Context, *site.Site) []Finding
	// Advise adds the policy advice of -strict on a retry.
	Advise func(*Context, *site.Site) []Finding
	// CheckFunc looks at a function, for faults that need no site.
	CheckFunc func(*Context, *ir.Func) []Finding
}

// Context is what a rule may know besides its site.
type Context struct {
	Index *summary.Index
	// MaxWait is the user's limit on the pauses of one retry, or 0.
	MaxWait time.Duration
}

// Finding is one fault.
type Finding struct {
	// At is where the fix belongs.
	At *ir.Node
	// Cause identifies the fault. When a helper has a finding with the same cause by
	// itself, its callers get none. It defaults to the site's loop.
	Cause *ir.Node
	// Problem says what the next attempt does wrong, and Remedy what to do, as a verb phrase.
	Problem, Remedy string
	Related         []Related
	// Fix makes the edits and reports whether they are certainly right. It may be nil.
	Fix func(*edit.Editor) bool
}

// Related is another place that explains a finding. One in another package is left out.
type Related struct {
	Node    *ir.Node
	Message string
}

// One returns a list of one finding.
func One(finding Finding) []Finding { return []Finding{finding} }

// CallChain lists the calls that lead from a node to an event.
func CallChain(from *ir.Node, e *sim.Event, last string) []Related {
	var chain []Related
	passed := false
	for _, n := range site.Path(e) {
		if passed && n != e.Node {
			chain = append(chain, Related{n, "through this call"})
		} else if passed {
			chain = append(chain, Related{n, last})
		}
		passed = passed || n == from
	}
	return chain
}
