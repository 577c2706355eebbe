package motion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// helperDepth is how far OnlyReads follows calls that the run did not record.
const helperDepth = 3

// OnlyReads reports whether a statement changes nothing but memory, so that it may run more often, or earlier.
func (a *Attempt) OnlyReads(stmt ast.Stmt) bool { return a.onlyReads(stmt, helperDepth) }

func (a *Attempt) onlyReads(stmt ast.Stmt, depth int) bool {
	for n := range ast.Preorder(stmt) {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt, *ast.SelectStmt:
			return false
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			if !a.reads(n, depth) {
				return false
			}
		}
	}
	return !Locks(stmt)
}

func (a *Attempt) reads(call *ast.CallExpr, depth int) bool {
	if fun := a.Info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return types.ExprString(call.Fun) != "close"
	}
	events := a.Events(call)
	if len(events) > 0 {
		return !slices.ContainsFunc(events, lasts)
	}
	// It is plain computation, or on a branch that the run did not take.
	if fn := a.FuncOf(call.Fun); fn != nil {
		return depth > 0 && a.onlyReads(fn.Body, depth-1)
	}
	return a.Incidental(&ast.ExprStmt{X: call}) || a.computes(call)
}

func lasts(e *sim.Event) bool {
	return e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Received || e.Callback || e.Does.Has(catalog.Sends) ||
		e.IsOperation() && (e.Does.Has(catalog.Saves|catalog.Begins|catalog.Commits) || !e.Does.Has(catalog.Loads|catalog.Closes|catalog.Drains))
}

// computes reports whether a function of another package shows no sign of leaving the process: it takes no context and cannot fail.
func (a *Attempt) computes(call *ast.CallExpr) bool {
	fn := a.Callee(call)
	return fn != nil && !(&edit.Func{Signature: fn.Signature()}).ReturnsError() &&
		!catalog.Verbs[catalog.Verb(fn.Name())].Has(catalog.Sends|catalog.Closes|catalog.Streams|catalog.Exits|catalog.Defers) &&
		!slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return edit.IsContext(a.Info.TypeOf(arg)) })
}

// Logs reports whether a statement only writes a log, trace or metric.
func (a *Attempt) Logs(stmt *ast.ExprStmt) bool {
	events := a.Events(stmt)
	return slices.ContainsFunc(events, func(e *sim.Event) bool { return e.Node.Src == stmt.X && e.Does.Has(catalog.Observes) }) ||
		len(events) == 0 && a.Incidental(stmt)
}
