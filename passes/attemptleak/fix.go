package attemptleak

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer releases what one retry leaks.
type fixer struct {
	siteedit.Retry
	fault
}

// fix follows the resource from the call that opens it up to the function that drops it, and releases it there.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}.AtLoop(), f}
	if f.event.Kind == sim.Stored {
		return x.rollBackOld()
	}
	loop := f.site.Loop
	for call, frame := f.event.Node, f.event.Frame; frame != nil; call, frame = frame.Call, frame.Parent {
		h, held := x.holder(call)
		if frame.Lit == loop.Frame.Lit {
			return held && loop.Driver == nil && h.releaseBeforeNextRound()
		}
		exit := exitOf(frame, f.repeat)
		if exit == nil {
			return false
		}
		handsOn := slices.ContainsFunc(exit.Results, f.isHandle)
		isAttempt := frame.Parent != nil && frame.Parent.Lit == loop.Frame.Lit && (loop.Driver != nil || frame.Supplied)
		switch {
		case !handsOn:
			return held && h.releaseOnFailure(siteedit.Src[*ast.ReturnStmt](e, exit.Node))
		case isAttempt && held:
			return h.releaseInNextAttempt(siteedit.Src[*ast.ReturnStmt](e, exit.Node))
		}
	}
	return false
}

// exitOf returns how a frame of a run returned, or nil.
func exitOf(frame *sim.Frame, r *site.Repeat) *sim.Event {
	if i := slices.IndexFunc(r.Events, func(e *sim.Event) bool { return e.Kind == sim.Returned && e.Frame == frame }); i >= 0 {
		return r.Events[i]
	}
	return nil
}

// holder returns the local variable that takes the resource from a call.
func (x fixer) holder(call *ir.Node) (holder, bool) {
	src := siteedit.Src[*ast.CallExpr](x.Editor, call)
	if src == nil {
		return holder{}, false
	}
	open := x.Assignment(src)
	if open == nil {
		return holder{}, false
	}
	v := x.Var(open.Lhs[0])
	return holder{x, v, open}, v != nil && v.Name() != "_" && v.Kind() != types.PackageVar
}

// rollBackOld ends a transaction before the next is begun in its place. Nothing can reach it afterwards.
func (x fixer) rollBackOld() bool {
	place := siteedit.Src[ast.Expr](x.Editor, x.event.Node)
	if place == nil || !x.Pure(place) {
		return false
	}
	stmt, fn := x.Stmt(place), x.Func(place)
	// With a pool of one, Begin would wait for the old transaction's connection.
	if begin := x.event.Args[0].Tx.Begin; begin != nil {
		if call := siteedit.Src[*ast.CallExpr](x.Editor, begin.Node); call != nil && x.Parent(x.Stmt(call)) == x.Parent(stmt) {
			stmt = x.Stmt(call)
		}
	}
	release := x.release(stmt.Pos(), x.Text(place), x.Info.TypeOf(place))
	if decl, ok := fn.Node.(*ast.FuncDecl); ok && decl != x.Site.Root.Decl && (decl.Name.IsExported() || len(x.Uses(x.Info.Defs[decl.Name])) > 1) {
		return false // its other callers may have no transaction yet, or mean to keep it
	}
	x.InsertBefore(stmt, release.statement)
	return release.call != "" && x.SameAt(place, stmt.Pos())
}
