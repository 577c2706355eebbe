package insidetx

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer edits one retry that runs inside a transaction.
type fixer struct {
	siteedit.Retry
	fault
}

// fix moves the retry out around a transaction that the function begins, and drops it where
// the transaction is the caller's. A retry under a new key gets a savepoint instead.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}, f}
	switch {
	case e.Attempt(x.addSavepoint):
		return true
	case f.tx.Begin != nil:
		return x.moveOut()
	case x.mayRunOutside():
		return x.bypassInTransaction()
	}
	return f.site.Kind == site.Retry && x.drop()
}

// drop makes one attempt. Any later one met an aborted transaction, so the caller loses
// nothing, and now hears of the failure that it has to start over for.
func (x fixer) drop() bool {
	if x.Call() != nil {
		a := x.callback()
		return a != nil && x.inline(a, true)
	}
	if x.Attempt(x.dropRepeat) {
		return true
	}
	l := x.simpleLoop()
	return l != nil && x.collapse(l, l.failure, true)
}

// mayRunOutside reports whether the attempt can also run with no transaction, where the retry is right.
func (x fixer) mayRunOutside() bool {
	outside := func(t *sim.Trace) bool {
		return slices.ContainsFunc(t.Events, func(e *sim.Event) bool { return e.Round == 1 && e.IsOperation() && e.Tx == nil })
	}
	return slices.ContainsFunc(x.site.Successes, outside) ||
		slices.ContainsFunc(site.Between(x.Trace, 0, x.repeat.Failed.Time), func(e *sim.Event) bool {
			return e.Branch != nil && e.Branch.Free && outside(x.site.Run(x.Trace.Plan.With(e.Branch.Flipped())))
		})
}

// bypassInTransaction makes one attempt when the context carries a transaction, and keeps the retry otherwise.
func (x fixer) bypassInTransaction() bool {
	a := x.callback()
	if a == nil || len(a.before) > 0 || a.padded || !x.returned(a.retry) {
		return false
	}
	ctx, key := x.Context(a.retry.Pos()), x.contextKey()
	once := x.Capture(x.Stmt(a.retry).Pos(), x.Stmt(a.retry).End(), func() { x.replaceRetry(a) })
	x.InsertBefore(x.Stmt(a.retry), fmt.Sprintf("if %s.Value(%s) != nil {\n// Only the transaction's owner can start it over.\n%s\n}", ctx, key, once))
	return ctx != "" && key != ""
}

// contextKey returns the key under which the transaction was found in a context, or "".
func (x fixer) contextKey() string {
	if x.tx.Handle == nil {
		return ""
	}
	lookup := x.tx.Handle.Find(x.repeat.Failed.Time, func(v *sim.Value) bool { return v.Root().Call.Is("context.Context.Value") })
	if lookup == nil || lookup.Root().Node == nil {
		return ""
	}
	call, ok := lookup.Root().Node.Src.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || len(x.Free(call.Args[0])) > 0 || !x.Pure(call.Args[0]) || !x.SameAt(call.Args[0], x.Call().Pos()) {
		return ""
	}
	return types.ExprString(call.Args[0])
}

// addSavepoint undoes a failed attempt so that the transaction lives on. That suits a
// duplicate key that the next attempt replaces, and a lock timeout, but no lost race.
func (x fixer) addSavepoint() bool {
	loop, _ := x.Loop()
	heals := catalog.LockTimeout
	if x.repeat.Again != nil && site.Compare(x.repeat.Failed, x.repeat.Again) != site.Same {
		heals |= catalog.Unique
	}
	if loop == nil || !x.MayReturn() || x.Failure(edit.Place{Stmt: loop}) != nil ||
		slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool { return !r.Only(heals) }) {
		return false
	}
	rounds := x.Rounds()
	if len(rounds) != 1 || x.repeat.Failed.Time < x.Trace.Begin || !edit.Holds(loop, x.site.At(x.repeat.Failed).Src) {
		return false
	}
	back := x.BeforePause(rounds[0])
	if x.Failure(back) == nil || back.Pos() < x.site.At(x.repeat.Failed).Src.Pos() {
		return false
	}
	set, undo := x.savepointCalls(loop)
	x.InsertBefore(loop, fmt.Sprintf("if %s; err != nil {\n%s\n}", set, x.ReturnError(loop, "err")))
	x.InsertAt(back, fmt.Sprintf("if %s; err != nil {\n%s\n}", undo, x.ReturnError(back.Stmt, "err")))
	return set != ""
}

// savepointCalls returns statements that set a savepoint and go back to it, on the one
// transaction in scope that the loop uses.
func (x fixer) savepointCalls(loop ast.Stmt) (set, undo string) {
	const name = "before_attempt"
	ctx := x.Context(loop.Pos())
	for _, tx := range x.Free(loop) {
		var run string
		switch kind := catalog.Versionless(types.TypeString(tx.Type(), nil)); {
		case kind == "*gorm.io/gorm.DB" && x.isTransaction(tx):
			return fmt.Sprintf("err := %s.SavePoint(%q).Error", tx.Name(), name), fmt.Sprintf("err := %s.RollbackTo(%q).Error", tx.Name(), name)
		case kind == "github.com/jackc/pgx.Tx" && ctx != "":
			run = "Exec(" + ctx + ", "
		case kind != "*database/sql.Tx" && kind != "*github.com/jmoiron/sqlx.Tx" && kind != "github.com/uptrace/bun.Tx":
			continue
		case ctx != "":
			run = "ExecContext(" + ctx + ", "
		default:
			run = "Exec("
		}
		if x.isTransaction(tx) {
			run = "_, err := " + tx.Name() + "." + run
			return run + `"SAVEPOINT ` + name + `")`, run + `"ROLLBACK TO SAVEPOINT ` + name + `")`
		}
	}
	return "", ""
}

// isTransaction reports whether a variable is what the failed call is made on, or is handed.
func (x fixer) isTransaction(v *types.Var) bool {
	loop, _ := x.Loop()
	return x.Mentions(x.site.At(x.repeat.Failed).Src, v) && !slices.ContainsFunc(edit.Find[*ast.AssignStmt](loop), func(assign *ast.AssignStmt) bool {
		return x.Var(assign.Lhs[0]) == v
	})
}
