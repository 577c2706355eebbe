package sideeffect

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
)

// landing is the place that is reached once, when the work has counted: after a call that succeeded.
type landing struct {
	*motion.Attempt
	// call is the retry, the transaction or its commit, made by stmt.
	call *ast.CallExpr
	stmt ast.Stmt
	// scope is the block that holds the effect and runs before the call returns.
	scope *ast.BlockStmt
	// inAttempt is set unless the call is the retry; commits is set if it is the last write, made in scope.
	inAttempt, commits bool
}

// landing returns the place for an effect, or nil.
func (f fault) landing(a *motion.Attempt) *landing {
	if a.Lit != nil && a.Once(f.effect) && f.stepIn(a, a.Body) != nil {
		return &landing{Attempt: a, call: a.Call(), stmt: a.Whole, scope: a.Body}
	}
	// Otherwise the last write must end the attempt, so that nothing after it can send it round.
	var last *sim.Event
	for _, e := range f.repeat.In(2) {
		if e.IsOperation() && !e.Does.Has(catalog.RollsBack|catalog.Closes) {
			last = e
		}
	}
	if last == nil || !last.Does.Has(catalog.Commits|catalog.Guarded) {
		return nil
	}
	for frame := f.effect.Frame; frame != nil; frame = frame.Parent {
		if !a.InFile(frame.Lit.Src) {
			continue
		}
		if call, ok := motion.StepIn(frame.Lit.Src, last).(*ast.CallExpr); ok {
			return f.landingAt(a, call)
		}
	}
	return nil
}

func (f fault) landingAt(a *motion.Attempt, call *ast.CallExpr) *landing {
	l := &landing{Attempt: a, call: call, stmt: a.Stmt(call), inAttempt: true}
	for _, arg := range call.Args {
		if lit, ok := arg.(*ast.FuncLit); ok && motion.StepIn(lit, f.effect) != nil {
			l.scope = lit.Body
			return l
		}
	}
	block, ok := a.Parent(l.stmt).(*ast.BlockStmt)
	if !ok || motion.StepIn(block, f.effect) == nil || motion.StepIn(l.stmt, f.effect) != nil {
		return nil
	}
	l.scope, l.commits = block, true
	// Another commit would be a way to succeed that the effect no longer follows.
	if slices.ContainsFunc(edit.Find[*ast.CallExpr](block), func(other *ast.CallExpr) bool {
		return other != call && a.Callee(other) != nil && a.Callee(other) == a.Callee(call)
	}) {
		return nil
	}
	return l
}

func (l *landing) at() token.Pos { return l.stmt.Pos() }

// above returns the statement above which a note made at an anchor is declared.
func (l *landing) above(anchor ast.Stmt) ast.Stmt {
	switch {
	case l.commits:
		return edit.Holder(l.scope.List, anchor)
	case l.inAttempt:
		return l.stmt
	}
	return l.First
}

func (l *landing) declare(anchor ast.Stmt, name string, t types.Type) {
	l.InsertBefore(l.above(anchor), motion.Declaration(l.Editor, l.at(), name, t))
}

// reset adds a statement by which an attempt forgets a note. One that the attempt declares needs none.
func (l *landing) reset(text string) {
	if !l.inAttempt {
		l.Prepend(l.scope, text)
	}
}

// insert adds code that runs only if the call succeeded.
func (l *landing) insert(text string) bool {
	if ret, ok := l.stmt.(*ast.ReturnStmt); ok {
		return l.splitReturn(ret, text)
	}
	c := motion.Check(l.Editor, l.call)
	if c.Err == nil {
		return false
	}
	succeeded := "if " + c.Err.Name() + " == nil {\n" + text + "}"
	next, _ := l.Following(l.stmt).(*ast.ReturnStmt)
	test, tested := l.stmt.(*ast.IfStmt)
	switch {
	case c.Stops(l.Editor):
		l.InsertAfter(c.Test, text)
	case c.Test != nil && c.Test.Cond.(*ast.BinaryExpr).Op == token.EQL:
		l.Prepend(c.Test.Body, text)
	case tested && c.Assign.Tok == token.ASSIGN && test.Init == c.Assign:
		l.Insert(test.Pos(), l.Text(c.Assign)+"\n"+succeeded+"\n")
		l.ReplaceRange(c.Assign.Pos(), test.Cond.Pos(), "")
	case tested:
		return false
	case next != nil && l.Var(motion.LastResult(next)) == c.Err:
		l.InsertAfter(l.stmt, "if "+c.Err.Name()+" != nil {\n"+l.Text(next)+"\n}\n"+text)
		l.Replace(motion.LastResult(next), "nil")
	default:
		l.InsertAfter(l.stmt, succeeded)
	}
	return true
}

// splitReturn turns "return call" into a check of the call, the code, and a return.
func (l *landing) splitReturn(ret *ast.ReturnStmt, text string) bool {
	last := motion.LastResult(ret)
	if selector, ok := last.(*ast.SelectorExpr); last != l.call && (!ok || selector.X != l.call) {
		return false
	}
	if results, ok := l.Info.TypeOf(last).(*types.Tuple); ok {
		if results.Len() != 2 || !edit.IsError(results.At(1).Type()) {
			return false
		}
		result := l.Fresh(l.at(), "result", "value")
		l.ReplaceRange(ret.Pos(), last.Pos(), result+", err := ")
		l.Insert(ret.End(), "\nif err != nil {\nreturn "+result+", err\n}\n"+text+"return "+result+", nil")
		return true
	}
	// The other operands would be read at another time, which only matters if the call can change them.
	if !edit.IsError(l.Info.TypeOf(last)) || !all(ret.Results[:len(ret.Results)-1], l.Pure) {
		return false
	}
	head := l.TextRange(ret.Pos(), last.Pos())
	ending := text + head + "nil"
	if call, ok := strings.CutPrefix(text, "if err := "); ok && len(ret.Results) == 1 {
		if call, ok = strings.CutSuffix(call, "; err != nil {\nreturn err\n}\n"); ok && !strings.Contains(call, "\n") {
			ending = "return " + call
		}
	}
	if strings.Contains(l.Text(last), "\n") && l.Lookup(l.at(), "err") == nil {
		l.ReplaceRange(ret.Pos(), last.Pos(), "err := ")
		l.Insert(ret.End(), "\nif err != nil {\n"+head+"err\n}\n"+ending)
		return true
	}
	l.ReplaceRange(ret.Pos(), last.Pos(), "if err := ")
	l.Insert(ret.End(), "; err != nil {\n"+head+"err\n}\n"+ending)
	return true
}
