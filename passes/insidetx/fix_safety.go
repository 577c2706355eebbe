package insidetx

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// repeatable reports whether the transaction changes nothing but its own rows and plain
// results, and rests on nothing that was loaded before it.
func (x fixer) repeatable(t *transaction) bool {
	x.Trace = x.site.Successes[0]
	for _, trace := range x.site.Successes {
		if len(trace.Events) > len(x.Trace.Events) {
			x.Trace = trace
		}
	}
	for _, e := range x.Trace.Events {
		if e.Does.Has(catalog.Begins) {
			break
		}
		if e.IsOperation() && e.Does.Has(catalog.Loads) {
			return false
		}
	}
	if x.swappable(t) { // all of it is repeated already, but not once it has succeeded
		return !slices.ContainsFunc(x.Events(t.call), func(e *sim.Event) bool {
			return e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Does.Has(catalog.Sends) || e.IsOperation() && e.Tx == nil && e.Does.Has(catalog.Saves)
		})
	}
	for _, root := range t.nodes() {
		for n := range ast.Preorder(root) {
			if !x.inPolicy(n) && !x.undone(n, t) {
				return false
			}
		}
	}
	return true
}

// inPolicy reports whether a node belongs to the retry and not to its attempt.
func (x fixer) inPolicy(n ast.Node) bool {
	if call := x.Call(); call != nil {
		return edit.Holds(call, n) && !edit.Holds(x.Callback(), n)
	}
	return false
}

func (x fixer) undone(n ast.Node, t *transaction) bool {
	outer := func(target ast.Expr) bool {
		ids := edit.Find[*ast.Ident](target)
		v := x.Var(ids[0])
		_, plain := target.(*ast.Ident)
		return ids[0].Name != "_" && (v == nil || v.Pos() < t.Pos() || v.Pos() > t.End()) && (!plain || !edit.IsError(v.Type()))
	}
	switch n := n.(type) {
	case *ast.GoStmt, *ast.SendStmt:
		return false
	case *ast.UnaryExpr:
		return n.Op != token.ARROW || edit.Enclosing[*ast.CommClause](x.Editor, n) != nil && x.Pauses(edit.Enclosing[*ast.SelectStmt](x.Editor, n))
	case *ast.IncDecStmt:
		return !outer(n.X)
	case *ast.AssignStmt:
		// A result that every attempt sets anew leaves nothing of a failed one.
		return !slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool {
			return outer(target) && (n.Tok != token.ASSIGN || x.Parent(x.Stmt(n)) != x.Func(n).Body || x.Var(target) == nil || x.Mentions(n.Rhs[0], x.Var(target)))
		})
	case *ast.CallExpr:
		return x.callUndone(n) && !x.releasesOuter(n, t)
	}
	return true
}

// releasesOuter reports whether a call ends something older than the transaction, which the next attempt would miss.
func (x fixer) releasesOuter(call *ast.CallExpr, t *transaction) bool {
	if fn := x.Callee(call); fn != nil && fn.Pkg() != nil && fn.Pkg().Path() == "sync" {
		return true
	}
	_, deferred := x.Parent(call).(*ast.DeferStmt)
	if !deferred && catalog.Verbs[catalog.Verb(catalog.Last(types.ExprString(call.Fun)))] != catalog.Closes {
		return false
	}
	return !slices.ContainsFunc(x.Free(call.Fun), func(v *types.Var) bool { return v.Pos() >= t.Pos() })
}

func (x fixer) callUndone(call *ast.CallExpr) bool {
	const inert = catalog.Pure | catalog.Observes | catalog.Pauses | catalog.Random | catalog.Clock | catalog.Carries |
		catalog.Begins | catalog.Commits | catalog.RollsBack | catalog.Closes | catalog.Transacts
	events := x.Events(call)
	if len(events) == 0 {
		_, literal := call.Fun.(*ast.FuncLit)
		name := catalog.Last(types.ExprString(call.Fun))
		builtin := x.Info.Types[call.Fun].IsBuiltin() && !slices.Contains([]string{"close", "delete", "clear", "copy"}, name)
		return literal || builtin || name == "Rollback" || x.Harmless(call) || x.isSetting(call) || x.unmarked(call) != call || x.onTransaction(call)
	}
	return !slices.ContainsFunc(events, func(e *sim.Event) bool {
		return e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Received ||
			e.Kind == sim.Called && !x.inTransaction(e) && !e.Does.Has(inert) && (e.Callee == nil || e.Callee.Driver == nil)
	})
}

// inTransaction reports whether a call is a statement of the transaction, or takes the outcome of one as Scan does.
func (x fixer) inTransaction(e *sim.Event) bool {
	if e.Tx == nil && e.Does == catalog.Loads && e.Receiver != nil {
		if query := e.Receiver.Root().Call; query != nil && query.Does.Has(catalog.Carries) {
			e = query
		}
	}
	return e.Tx != nil && e.Tx.ID == x.tx.ID && !e.Does.Has(catalog.Sends)
}

// onTransaction reports whether a call that no run has made is a library's method on the same handle as the failed one.
func (x fixer) onTransaction(call *ast.CallExpr) bool {
	failed, ok := x.site.At(x.repeat.Failed).Src.(*ast.CallExpr)
	if !ok || x.Callee(call) == nil || x.Callee(failed) == nil || x.repeat.Failed.Node.Src != failed {
		return false
	}
	handle := x.Var(edit.Find[*ast.Ident](failed.Fun)[0])
	return handle != nil && handle == x.Var(edit.Find[*ast.Ident](call.Fun)[0]) && x.Callee(call).Pkg() == x.Callee(failed).Pkg()
}

// classifierSeesThrough reports whether the failure is still recognized after the wrapping that it now passes first.
func (x fixer) classifierSeesThrough(t *transaction) bool {
	unwraps := !slices.ContainsFunc(x.repeat.Matched(), func(e *sim.Event) bool {
		_, compared := e.Node.Src.(*ast.BinaryExpr)
		return compared && e.Branch.Test.Kind == sim.IsNamed
	}) && !slices.ContainsFunc(x.repeat.Tests, func(e *sim.Event) bool {
		_, called := e.Node.Src.(*ast.CallExpr)
		return e.Branch.Test.Kind == sim.HasType && e.Node.Src != nil && !called
	})
	for _, root := range t.nodes() {
		for n := range ast.Preorder(root) {
			call, ok := n.(*ast.CallExpr)
			if ok && x.CalleeName(call) == "fmt.Errorf" && call.Pos() > x.site.Node.Src.Pos() && !edit.Holds(x.Callback(), call) &&
				slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return edit.IsError(x.Info.TypeOf(arg)) }) &&
				(!unwraps || !strings.Contains(x.Text(call.Args[0]), "%w")) {
				return false
			}
		}
	}
	return true
}

// handsOn reports whether an assigned error leaves the function at once, so that it would reach a retry outside.
func (x fixer) handsOn(assign *ast.AssignStmt) bool {
	err := x.AssignedError(assign)
	if check := x.ErrorCheck(assign); check != nil {
		return x.Leaves(check.Body) && x.alwaysReturns(check, err)
	}
	if err == nil {
		return false
	}
	ret, ok := x.Following(assign).(*ast.ReturnStmt)
	return ok && x.alwaysReturns(ret, err)
}

func (x fixer) alwaysReturns(stmt ast.Stmt, err *types.Var) bool {
	return !slices.ContainsFunc(x.Escapes(stmt), func(exit ast.Stmt) bool { return !x.Mentions(exit, err) })
}
