package unbounded

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// attemptCap is the limit that a fix gives a retry that has none.
const attemptCap = 10

// fixer edits one endless retry.
type fixer struct {
	siteedit.Retry
	fault
}

// fix repairs the limit that the retry has, or else adds one. It never puts a second limit
// beside a broken one.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.policy.Trace}, f}
	inner := x // a broken limit is broken for every caller, so it is repaired where the loop is
	inner.Retry = x.AtLoop()
	inner.site = inner.Site
	var ways []func() bool
	switch loop, _ := x.Loop(); {
	case f.policy.Stuck != nil:
		ways = []func() bool{x.stopPastLimit, inner.countThroughPointer, inner.sumPauses, inner.hoistLimit, inner.applyLimit, x.countRecursion}
	case f.site.Loop.Node.Op == ir.Lit:
		ways = []func() bool{x.countRecursion, x.capRecursion}
	case loop == nil && f.capped != nil:
		ways = []func() bool{inner.applyLimit}
	case loop != nil && (f.capped != nil || x.limit() != nil):
		ways = []func() bool{x.leaveWhenSpent, x.hoistLimit, x.applyLimit}
	case loop != nil:
		ways = []func() bool{x.leaveWhenSpent, x.skipFailedItem, x.hoistLimit, x.capLoop}
	case f.policy.Library != nil && f.site.InRoot():
		ways = []func() bool{x.capLibrary}
	default:
		ways = []func() bool{x.capHelperArgument, x.capHelperOption}
	}
	return slices.ContainsFunc(ways, e.Attempt)
}

// promisesForever reports whether the name of the function around a node says that it never gives up.
func (x fixer) promisesForever(n ast.Node) bool {
	decl, ok := x.Func(n).Node.(*ast.FuncDecl)
	return ok && catalog.WordSet{"forever": true, "infinite": true, "infinitely": true, "indefinitely": true, "endless": true}.In(decl.Name.Name)
}

// dropped reports whether a call's error goes unheard, so that giving up would pass for success.
func (x fixer) dropped(call *ast.CallExpr) bool {
	switch parent := x.Parent(call).(type) {
	case *ast.ExprStmt, *ast.GoStmt, *ast.DeferStmt:
		return true
	case *ast.AssignStmt:
		return types.ExprString(parent.Lhs[len(parent.Lhs)-1]) == "_"
	}
	return false
}

// errorHeard reports whether the function around a node returns an error that no caller in sight drops.
func (x fixer) errorHeard(n ast.Node) bool {
	fn := x.Func(n)
	if !fn.ReturnsError() {
		return false
	}
	references := []ast.Node{fn.Node}
	var name *ast.Ident
	if decl, ok := fn.Node.(*ast.FuncDecl); ok {
		name = decl.Name
	} else if assign, ok := x.Parent(fn.Node).(*ast.AssignStmt); ok {
		name, _ = assign.Lhs[0].(*ast.Ident)
	}
	for _, use := range x.Uses(x.Info.ObjectOf(name)) {
		if !x.InTest(use) {
			references = append(references, use)
		}
	}
	return !slices.ContainsFunc(references, func(reference ast.Node) bool {
		call := x.callOf(reference)
		return call != nil && x.dropped(call)
	})
}

// callOf returns the call in which a name or literal is the function, or nil.
func (x fixer) callOf(n ast.Node) *ast.CallExpr {
	if selector, ok := x.Parent(n).(*ast.SelectorExpr); ok && selector.Sel == n {
		n = selector
	}
	if call, ok := x.Parent(n).(*ast.CallExpr); ok && ast.Unparen(call.Fun) == n {
		return call
	}
	return nil
}

func isInteger(t types.Type) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&types.IsInteger != 0 && !edit.IsDuration(t)
}
