package insidetx

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// transaction is the code from Begin to Commit: a call that takes a callback, or else the
// statements from Begin to the end of the function.
type transaction struct {
	call  *ast.CallExpr
	stmts []ast.Stmt
}

func (t transaction) Pos() token.Pos { return t.nodes()[0].Pos() }
func (t transaction) End() token.Pos { return t.nodes()[len(t.nodes())-1].End() }

func (t transaction) nodes() (nodes []ast.Node) {
	if t.call != nil {
		return []ast.Node{t.call}
	}
	for _, stmt := range t.stmts {
		nodes = append(nodes, stmt)
	}
	return nodes
}

// moveOut puts the retry around the whole transaction. That repeats more than before, so all
// of it must be undone by a rollback, and a Commit of unknown outcome must not go round.
func (x fixer) moveOut() bool {
	t := x.transaction()
	if t == nil || len(x.site.Successes) == 0 || x.site.Kind != site.Retry || !x.repeatable(t) || !x.classifierSeesThrough(t) ||
		slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool {
			return r.Blind() || r.Unsure() || r.Admitted(catalog.Ambiguous) != nil
		}) {
		return false
	}
	if x.Call() != nil {
		return x.moveCallOut(t)
	}
	return x.moveLoopOut(t)
}

func (x fixer) transaction() *transaction {
	begin := siteedit.Src[*ast.CallExpr](x.Editor, x.site.At(x.tx.Begin))
	retry := siteedit.Src[ast.Node](x.Editor, x.site.Node)
	if begin == nil || retry == nil || x.Func(retry) == nil || x.tx.Outer != nil {
		return nil
	}
	if edit.Holds(begin, retry) {
		if x.Parent(x.Func(retry).Node) != begin || !edit.IsError(x.Info.TypeOf(begin)) {
			return nil
		}
		return &transaction{call: begin}
	}
	fn := x.Func(begin)
	list, i := x.Siblings(x.Stmt(begin))
	if i < 0 || x.Parent(list[i]) != fn.Body || x.Func(retry).Node != fn.Node || !fn.ReturnsError() || fn.Signature.Results().Len() != 1 {
		return nil
	}
	// Each attempt must end its transaction, whichever way it leaves.
	if !slices.ContainsFunc(list[i:], func(stmt ast.Stmt) bool {
		_, deferred := stmt.(*ast.DeferStmt)
		return deferred && stmt.Pos() < retry.Pos() && strings.Contains(x.Text(stmt), ".Rollback(")
	}) {
		return nil
	}
	return &transaction{stmts: list[i:]}
}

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
		inTx := e.Tx != nil && e.Tx.ID == x.tx.ID && !e.Does.Has(catalog.Sends)
		return e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Received ||
			e.Kind == sim.Called && !inTx && !e.Does.Has(inert) && (e.Callee == nil || e.Callee.Driver == nil)
	})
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
			if ok && x.CalleeName(call) == "fmt.Errorf" && call.Pos() > x.site.Node.Src.Pos() &&
				slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return edit.IsError(x.Info.TypeOf(arg)) }) &&
				(!unwraps || !strings.Contains(x.Text(call.Args[0]), "%w")) {
				return false
			}
		}
	}
	return true
}

// moveCallOut swaps the nesting: the callback's work goes where the retry stood, and the transaction where that work stood.
func (x fixer) moveCallOut(t *transaction) bool {
	a := x.callback()
	if a == nil || !edit.IsError(x.Info.TypeOf(a.retry)) {
		return false
	}
	settings := x.settings(t, []ast.Node{a.retry}, []ast.Node{a.callback})
	for _, part := range append([]ast.Expr{a.retry.Fun}, a.retry.Args...) {
		if part != a.callback && !x.meansTheSame(part, t, settings) {
			return false
		}
	}
	inlined := false
	whole := x.Capture(t.Pos(), t.End(), func() {
		x.deleteAll(settings)
		inlined = x.inline(a, false)
	})
	if t.call != nil {
		if len(settings) > 0 {
			x.InsertBefore(x.Stmt(t.call), x.linesOf(settings))
		}
		x.Replace(t.call, x.around(a, whole))
		return inlined
	}
	name := x.Fresh(t.Pos(), "transact", "runTx")
	x.ReplaceRange(t.Pos(), t.End(), x.closure(name, t, whole)+x.linesOf(settings)+"return "+x.around(a, name+"()"))
	return inlined
}

// settings returns the declarations in the transaction that only the retry uses. They move out with it.
func (x fixer) settings(t *transaction, retry, attempt []ast.Node) []ast.Node {
	return slices.DeleteFunc(x.Unused(retry, attempt, x.isSetting), func(decl ast.Node) bool { return !edit.Holds(t, decl) })
}

func (x fixer) deleteAll(nodes []ast.Node) {
	for _, n := range nodes {
		x.Delete(n, n)
	}
}

func (x fixer) linesOf(nodes []ast.Node) (text string) {
	for _, n := range nodes {
		text += x.Lines(n, n) + "\n"
	}
	return text
}

// meansTheSame reports whether a part of the retry can stand outside the transaction. The
// transaction's own context gives way to the one of that name outside.
func (x fixer) meansTheSame(n ast.Node, t *transaction, settings []ast.Node) bool {
	var moved []*types.Var
	for _, v := range x.Free(n) {
		if v.Type().String() == "context.Context" && v.Kind() == types.ParamVar && v.Name() == x.Context(t.Pos()) ||
			slices.ContainsFunc(settings, func(decl ast.Node) bool { return edit.Holds(decl, x.Definition(v)) }) {
			moved = append(moved, v)
		} else if v.Pos() >= t.Pos() {
			return false
		}
	}
	return len(settings) > 0 || x.SameAt(n, t.Pos(), moved...)
}

// around returns the retry call with another operation in the place of its callback's.
func (x fixer) around(a *attempt, operation string) string {
	return x.Capture(a.retry.Pos(), a.retry.End(), func() {
		sig := x.Info.TypeOf(a.callback).Underlying().(*types.Signature)
		name, bare := strings.CutSuffix(operation, "()")
		switch lit, _ := a.callback.(*ast.FuncLit); {
		case lit != nil && (x.marks(lit.Body) || sig.Params().Len() > 0):
			if len(a.before) > 0 {
				x.Delete(a.before[0], a.before[len(a.before)-1])
			}
			if a.value != nil {
				x.Replace(a.value, operation)
			} else {
				x.ReplaceRange(a.assign.Pos(), a.assign.Lhs[len(a.assign.Lhs)-1].Pos(), "")
				x.Replace(a.assign.Rhs[0], operation)
			}
		case sig.Params().Len() > 0:
			x.Replace(a.callback, fmt.Sprintf("func(%s %s) error {\nreturn %s\n}", x.Context(a.retry.Pos()), x.Type(a.retry.Pos(), sig.Params().At(0).Type()), operation))
		case bare && token.IsIdentifier(name):
			x.Replace(a.callback, name)
		default:
			x.Replace(a.callback, "func() error {\nreturn "+operation+"\n}")
		}
	})
}

// closure declares a function with the transaction as its body. It keeps a named result, which a deferred rollback may read.
func (x fixer) closure(name string, t *transaction, body string) string {
	results := x.Func(t.nodes()[0]).Type.Results
	if t.call != nil {
		return fmt.Sprintf("%s := func() error {\nreturn %s\n}\n", name, body)
	}
	return fmt.Sprintf("%s := func() %s {\n%s\n}\n", name, x.Text(results), body)
}

// moveLoopOut turns the transaction, with one round of the loop in it, into a function that the loop calls.
func (x fixer) moveLoopOut(t *transaction) bool {
	l := x.simpleLoop()
	if l == nil || x.Parent(l.stmt) != x.Func(l.stmt).Body || t.call != nil && !x.returned(t.call) || l.breaks() && l.err.Pos() > l.stmt.Pos() {
		return false
	}
	dropped, kept := l.dropped(nil)
	settings := x.settings(t, dropped, kept)
	collapsed := false
	whole := x.Capture(t.Pos(), t.End()+x.lineEnd(t), func() {
		x.deleteAll(settings)
		collapsed = x.collapse(l, nil, false)
	})
	name := x.Fresh(t.Pos(), "transact", "runTx")
	pos, end := x.Extent(l.stmt, l.stmt)
	loop := x.Capture(pos, end, func() {
		x.ReplaceRange(l.op.Pos(), l.op.Lhs[len(l.op.Lhs)-1].Pos(), "")
		x.Replace(l.op.Rhs[0], name+"()")
		if !l.breaks() && l.success != l.failure {
			x.Replace(l.success, "return nil")
		}
	})
	switch {
	case l.breaks():
		loop += "return " + l.err.Name()
	case len(l.after) > 0:
		loop += x.Lines(l.after[0], l.after[len(l.after)-1])
	}
	if l.op.Tok == token.ASSIGN && l.err.Pos() >= t.Pos() && l.err.Pos() < l.stmt.Pos() {
		loop = "var " + l.err.Name() + " error\n" + loop
	}
	start := t.Pos()
	if t.call != nil {
		start = x.Stmt(t.call).Pos()
	}
	x.ReplaceRange(start, t.End(), x.closure(name, t, strings.TrimSpace(whole))+x.linesOf(settings)+strings.TrimSpace(loop))
	return collapsed && x.standsOutside(l, t, settings)
}

// lineEnd returns how far the lines of a transaction's statements reach past its end.
func (x fixer) lineEnd(t *transaction) token.Pos {
	if t.call != nil {
		return 0
	}
	_, end := x.Extent(t.stmts[0], t.stmts[len(t.stmts)-1])
	return end - t.End()
}

// standsOutside reports whether the loop's decisions use nothing of the transaction but its error.
func (x fixer) standsOutside(l *simpleLoop, t *transaction, settings []ast.Node) bool {
	dropped, _ := l.dropped(nil)
	for _, n := range dropped {
		for _, id := range edit.Find[*ast.Ident](n) {
			v := x.Var(id)
			if v == nil || v.IsField() || v == l.err || v.Pos() >= l.stmt.Pos() || edit.Holds(l.op, id) || edit.Holds(l.success, id) {
				continue
			}
			if !x.meansTheSame(id, t, settings) {
				return false
			}
		}
	}
	return true
}
