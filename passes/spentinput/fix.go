package spentinput

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer gives each attempt of one retry its whole input.
type fixer struct {
	siteedit.Repeated
	fault
	// at is the call or receive in the root that spends the input.
	at ast.Expr
}

// fix offers nothing for a stream of unknown length that cannot seek: whether to buffer
// it, to refuse it or to try only once is for its owner to say.
func (f fault) fix(e *edit.Editor) bool {
	retry := siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}
	repeated, found := retry.Repeated()
	x := fixer{repeated, f, siteedit.Src[ast.Expr](e, f.site.At(f.use))}
	x.Retry = retry
	switch {
	case x.at == nil:
		return false
	case e.Attempt(x.renewRequestBody) || e.Attempt(x.replayCallersRequest):
		return true
	case !found || !x.OncePerAttempt(x.at):
		return false
	case f.input.Type.Is(ir.Context):
		return x.timeEachAttempt()
	case f.use.Kind == sim.Received || f.use.Does.Has(catalog.Streams):
		return x.takeOnce()
	}
	return slices.ContainsFunc([]func() bool{x.stopUnlessSeekable, x.rebuild, x.rebuildField, x.viewBuffer, x.readOnce, x.bufferCopy, x.rewind}, e.Attempt)
}

// takeOnce moves the statement that takes the item to before the retry. It must be the
// attempt's first step, and not one whose own failure the retry is there for.
func (x fixer) takeOnce() bool {
	assign := x.Assignment(x.at)
	if assign == nil || x.site.At(x.use) != x.use.Node || slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool { return r.Failed.Key == x.use.Key }) {
		return false
	}
	return !slices.ContainsFunc(x.OnTheWayTo(edit.Place{Stmt: x.Stmt(assign)}), func(earlier ast.Stmt) bool {
		return edit.Holds(x.Body, earlier) && (!x.Incidental(earlier) || len(x.Escapes(earlier)) > 0)
	}) && x.Hoist(assign)
}

// timeEachAttempt moves a context.WithTimeout into the attempt. The spending call must be
// the context's only user and keep nothing open under it, and the retry must end without it.
func (x fixer) timeEachAttempt() bool {
	deadline := sim.LifeOf(x.input).Deadline
	made := siteedit.Src[*ast.CallExpr](x.Editor, deadline.Node)
	if made == nil || x.CalleeName(made) != "context.WithTimeout" || !x.site.Policy().Bounded() || x.keepsOpen() {
		return false
	}
	assign := x.Assignment(made)
	if assign == nil || assign.Tok != token.DEFINE || x.Parent(assign) != x.Parent(x.Stmt(x.Start)) {
		return false
	}
	ctx, cancel, step := x.Var(assign.Lhs[0]), x.Var(assign.Lhs[1]), x.Step(x.at)
	release, deferred := x.Following(assign).(*ast.DeferStmt)
	if !deferred || x.Var(release.Call.Fun) != cancel || len(x.Uses(cancel)) != 1 || !x.SameAt(made, step.Pos()) || !x.Steady(made, assign.End()) ||
		slices.ContainsFunc(x.Uses(ctx), func(id *ast.Ident) bool { return id.Pos() > assign.End() && !edit.Holds(x.at, id) }) {
		return false
	}
	if x.IsCallback() {
		x.InsertBefore(step, x.Cut(assign, release))
		return true
	}
	x.Delete(assign, release)
	x.InsertBefore(step, x.Lines(assign, assign))
	pos, end := x.Extent(release, release)
	return !x.HasComments(pos, end) && x.cancelAfterCall(step, cancel.Name()+"()")
}

// keepsOpen reports whether the call leaves something that needs its context to stay alive.
func (x fixer) keepsOpen() bool {
	if x.site.At(x.use) == x.use.Node && x.use.Does.Has(catalog.Opens|catalog.Begins) {
		return true
	}
	results := []types.Type{x.Info.TypeOf(x.at)}
	if tuple, ok := results[0].(*types.Tuple); ok {
		results = nil
		for result := range tuple.Variables() {
			results = append(results, result.Type())
		}
	}
	return slices.ContainsFunc(results, func(t types.Type) bool {
		_, channel := t.Underlying().(*types.Chan)
		return channel || slices.ContainsFunc([]string{"Body", "Close", "Commit", "Next", "Read", "Recv", "Scan", "Send"}, func(name string) bool { return edit.HasMethod(t, name) })
	})
}

// cancelAfterCall adds the cancel call on the line after the spending one, where no way out can skip it.
func (x fixer) cancelAfterCall(step ast.Stmt, cancel string) bool {
	assign := x.Assignment(x.at)
	if assign == nil {
		return false
	}
	if assign == step {
		x.InsertAfter(step, cancel)
		return true
	}
	guard, ok := step.(*ast.IfStmt)
	if !ok || guard.Init != assign {
		return false
	}
	x.ReplaceRange(guard.Pos(), guard.Cond.Pos(), x.Text(assign)+"\n"+cancel+"\nif ")
	// What the if declared is now in scope for the rest of the attempt.
	return assign.Tok != token.DEFINE || !slices.ContainsFunc(assign.Lhs, func(target ast.Expr) bool {
		outer := x.Lookup(guard.Pos(), types.ExprString(target))
		return outer != nil && x.Mentions(x.Body, outer)
	})
}
