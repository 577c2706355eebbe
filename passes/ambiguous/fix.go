package ambiguous

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer keeps one retry from repeating work whose outcome is unknown.
type fixer struct {
	siteedit.Retry
	fault
}

// fix narrows what is retried. It never adds an idempotency key, which works only if the server honours it.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}, f}
	return slices.ContainsFunc([]func() bool{x.spareUnsafeMethods, x.narrowClassifier, x.commitOnce}, e.Attempt)
}

// risky returns the runs in which the failed call goes round after an unknown outcome.
func (x fixer) risky() []*site.Repeat {
	return slices.DeleteFunc(slices.Clone(x.site.Repeats), func(r *site.Repeat) bool {
		return r.Failed.Key != x.repeat.Failed.Key || r.Admitted(catalog.Ambiguous) == nil && !r.Only(catalog.Ambiguous)
	})
}

// deciding returns the last test that a run's failure had to pass, or nil.
func deciding(r *site.Repeat) *sim.Branch {
	if matched := r.Matched(); len(matched) > 0 {
		return matched[len(matched)-1].Branch
	}
	return nil
}

// narrowClassifier takes the unknown outcomes out of a list of retried errors that serves
// this retry alone. In a transaction, a lost connection stays: before Commit it is safe to retry.
func (x fixer) narrowClassifier() bool {
	unsafe := catalog.Ambiguous
	if x.work != x.repeat.Failed {
		unsafe = catalog.OutcomeUnknown
	}
	var terms []ast.Expr
	for _, r := range x.risky() {
		test := deciding(r)
		if test == nil || !r.Only(unsafe) || !test.Free {
			return false
		}
		term := siteedit.Src[ast.Expr](x.Editor, test.Value.Node)
		if other := x.site.Run(r.Plan.With(test.Flipped())); term == nil || !x.Private(term) || other.Rounds != 1 || !other.Left() {
			return false
		}
		if !slices.Contains(terms, term) {
			terms = append(terms, term)
		}
	}
	// Where other calls of the attempt are retried by the same list, they would lose those retries too.
	sharedWithSafeCalls := unsafe != catalog.OutcomeUnknown && slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool { return r.Failed.Key != x.repeat.Failed.Key })
	return len(terms) > 0 && !sharedWithSafeCalls && x.dropTerms(terms)
}

// dropTerms removes terms from the one case list or || chain that holds them and something else.
func (x fixer) dropTerms(terms []ast.Expr) bool {
	whole, list := x.Alternatives(terms[0])
	_, isCase := whole.(*ast.CaseClause)
	if chain, ok := whole.(*ast.BinaryExpr); !isCase && (!ok || chain.Op != token.LOR) || x.HasComments(list[0].Pos(), list[len(list)-1].End()) {
		return false
	}
	var dropped []ast.Node
	for _, term := range terms {
		if !slices.Contains(list, term) {
			return false
		}
		dropped = append(dropped, term)
	}
	x.DeleteUnused(dropped, nil, x.Pure)
	return x.DropAlternatives(whole, list, func(item ast.Expr) bool { return slices.Contains(terms, ast.Unparen(item)) })
}
