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
	if x.swappable(t) {
		return x.swap(t)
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
	if i < 0 || x.Parent(list[i]) != fn.Body || x.Func(retry).Node != fn.Node || !fn.ReturnsError() || fn.Signature.Results().Len() > 2 {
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

// moveCallOut swaps the nesting: the callback's work goes where the retry stood, and the transaction where that work stood.
func (x fixer) moveCallOut(t *transaction) bool {
	a := x.callback()
	if a == nil || !edit.IsError(x.Info.TypeOf(a.retry)) || !x.returned(a.retry) && !x.handsOn(x.Assignment(a.retry)) {
		return false
	}
	settings := x.settings(t, []ast.Node{a.retry}, []ast.Node{a.callback})
	if !x.policyStandsOutside(a, t, settings) {
		return false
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
	rest := "return " + x.around(a, name+"()")
	if result, declaration := x.result(t); result != "" {
		if x.Info.TypeOf(a.callback).Underlying().(*types.Signature).Params().Len() > 0 || x.marksInside(a) {
			return false
		}
		retry := x.Capture(a.retry.Pos(), a.retry.End(), func() {
			x.Replace(a.callback, fmt.Sprintf("func() (err error) {\n%s, err = %s()\nreturn err\n}", result, name))
		})
		rest = fmt.Sprintf("%s\nif err := %s; err != nil {\n%s\n}\nreturn %s, nil", declaration, retry, x.ReturnError(t.stmts[0], "err"), result)
	}
	x.ReplaceRange(t.Pos(), t.End(), x.closure(name, t, whole)+x.linesOf(settings)+rest)
	return inlined
}

// result returns a name and a declaration for what the transaction returns besides its error, or "".
func (x fixer) result(t *transaction) (name, declaration string) {
	if t.call != nil || x.Func(t.stmts[0]).Signature.Results().Len() == 1 {
		return "", ""
	}
	name = x.Fresh(t.Pos(), "result", "outcome")
	return name, "var " + name + " " + x.Type(t.Pos(), x.Func(t.stmts[0]).Signature.Results().At(0).Type())
}

func (x fixer) marksInside(a *attempt) bool {
	lit, ok := a.callback.(*ast.FuncLit)
	return ok && x.marks(lit.Body)
}

// swappable reports whether the retry is all that the transaction's callback does, and leaves the judging of errors to others.
func (x fixer) swappable(t *transaction) bool {
	call := x.Call()
	lit, ok := x.Callback().(*ast.FuncLit)
	return ok && t.call != nil && x.returned(call) && len(x.Func(call).Body.List) == 1 && x.Parent(x.Parent(call)) == x.Func(call).Body &&
		lit.Type.Params.NumFields() == 0 && edit.IsError(x.Info.TypeOf(call)) && !x.marks(lit.Body)
}

// swap exchanges the two calls around the work, which stays as it is.
func (x fixer) swap(t *transaction) bool {
	a := &attempt{retry: x.Call(), callback: x.Callback()}
	work, outer := a.callback.(*ast.FuncLit), x.Func(a.retry)
	whole := x.Capture(t.Pos(), t.End(), func() {
		x.ReplaceRange(outer.Type.Results.Pos(), outer.Body.End(), x.TextRange(work.Type.Results.Pos(), work.End()))
	})
	if pos, _ := x.Extent(outer.Body.List[0], outer.Body.List[0]); x.HasComments(pos, outer.Body.List[0].Pos()) {
		x.InsertBefore(x.Stmt(t.call), strings.TrimSpace(x.TextRange(pos, outer.Body.List[0].Pos())))
	}
	x.Replace(t.call, x.around(a, whole))
	return x.onlyRetries(a) && x.policyStandsOutside(a, t, nil)
}

func (x fixer) policyStandsOutside(a *attempt, t *transaction, settings []ast.Node) bool {
	return !slices.ContainsFunc(append([]ast.Expr{a.retry.Fun}, a.retry.Args...), func(part ast.Expr) bool {
		return part != a.callback && !x.meansTheSame(part, t, settings)
	})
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
		case lit != nil && (x.marksInside(a) || sig.Params().Len() > 0):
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
	if l.breaks() && len(l.after) > 0 && x.checks(l.after[0], l.err) && !x.alwaysReturns(l.after[0], l.err) {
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
	result, declaration := x.result(t)
	if result != "" {
		result += ", "
	}
	pos, end := x.Extent(l.stmt, l.stmt)
	loop := x.Capture(pos, end, func() {
		x.ReplaceRange(l.op.Pos(), l.op.Lhs[len(l.op.Lhs)-1].Pos(), result)
		x.Replace(l.op.Rhs[0], name+"()")
		if l.success == l.failure && len(l.failure.Results) == 0 {
			collapsed = false
		} else if l.success == l.failure {
			x.Replace(l.success, "return "+result+l.err.Name())
			collapsed = collapsed && x.Text(l.failure.Results[len(l.failure.Results)-1]) == l.err.Name()
		} else if !l.breaks() {
			x.Replace(l.success, "return "+result+"nil")
		}
	})
	switch {
	case l.breaks():
		loop += "return " + result + l.err.Name()
	case len(l.after) > 0:
		loop += x.Lines(l.after[0], l.after[len(l.after)-1])
	}
	if l.op.Tok == token.ASSIGN && l.err.Pos() >= t.Pos() && l.err.Pos() < l.stmt.Pos() {
		loop = "var " + l.err.Name() + " error\n" + loop
	}
	if result != "" && l.op.Tok == token.ASSIGN {
		loop = declaration + "\n" + loop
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
