package siteedit

import (
	"go/ast"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// AtLoop returns the retry as seen from the function that holds its loop, which may be a helper of the root.
func (r Retry) AtLoop() Retry {
	if !r.Site.InRoot() {
		inner := *r.Site
		inner.Target = &sim.Target{Root: inner.Loop.Frame.Func, Node: inner.Loop.Node}
		r.Site = &inner
	}
	return r
}

// OnTheWayTo returns the statements that are begun on every way from the start of
// the function to a place, the nearest first. Those around the place are left out, but
// for the first statement of an if.
func (r Retry) OnTheWayTo(p edit.Place) (passed []ast.Stmt) {
	if p.After {
		passed = append(passed, p.Stmt)
	}
	for n, fn := ast.Node(p.Stmt), r.Func(p.Stmt); fn != nil && n != fn.Node; n = r.Parent(n) {
		if guard, ok := n.(*ast.IfStmt); ok && guard.Init != nil && n != p.Stmt {
			passed = append(passed, guard.Init)
		}
		if stmt, ok := n.(ast.Stmt); ok {
			list, i := r.Siblings(stmt)
			for _, earlier := range slices.Backward(list[:max(i, 0)]) {
				passed = append(passed, earlier)
			}
		}
	}
	return passed
}
