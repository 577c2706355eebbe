package ignoredcancel

import (
	"fmt"
	"go/ast"
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer makes one retry heed its signal. Nothing changes until the signal fires, and
// then the retry returns only where that skips no cleanup.
type fixer struct {
	siteedit.Retry
	fault
	heed siteedit.Signal
}

func (f fault) fix(e *edit.Editor) bool {
	x := fixer{Retry: siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}, fault: f}
	x.heed = siteedit.Signal{Expr: f.signal.String(), IsContext: f.signal.Type.Is(ir.Context)}
	if call := x.Call(); call != nil {
		return x.heed.IsContext && x.Outlasts(x.heed, edit.Place{Stmt: x.Stmt(call)}) && (x.GiveContext(x.heed.Expr) || x.stopInCallback())
	}
	mended := []*ir.Node{f.site.At(f.pause)}
	if !x.mendPause() {
		return false
	}
	// Other failures may have pauses of their own.
	for _, r := range f.site.Repeats {
		if x.pause, x.Trace = r.Pause(), r.Trace; x.pause != nil && !slices.Contains(mended, f.site.At(x.pause)) && x.CalleeName(f.site.At(x.pause).Src) == "time.Sleep" {
			mended = append(mended, f.site.At(x.pause))
			x.Attempt(x.mendPause)
		}
	}
	return true
}

// mendPause changes the wait itself, or asks for the signal after a call that hides the wait.
func (x fixer) mendPause() bool {
	wait := siteedit.Src[ast.Node](x.Editor, x.site.At(x.pause))
	if own := siteedit.Src[ast.Node](x.Editor, x.pause.Node); own != nil && x.inRecursion() {
		wait, x.heed = own, x.SignalAt(own)
	}
	if wait == nil {
		return false
	}
	at := edit.Place{Stmt: x.Stmt(wait)}
	giveUp := x.GiveUp(at, x.heed)
	if giveUp == "" {
		return false
	}
	stmt := at.Stmt
	if label, ok := stmt.(*ast.LabeledStmt); ok {
		stmt = label.Stmt
	}
	switch stmt := stmt.(type) {
	case *ast.SelectStmt:
		return x.mendSelect(stmt, giveUp)
	case *ast.ExprStmt:
		x.mendStatement(stmt, giveUp)
		return true
	}
	return false
}

// inRecursion reports whether the pause is in a function whose results the recursion hands straight back.
func (x fixer) inRecursion() bool {
	frame := x.pause.Frame
	for ; frame != nil && frame.Func != x.site.Root; frame = frame.Parent {
		if _, returned := x.Parent(siteedit.Src[ast.Node](x.Editor, frame.Call)).(*ast.ReturnStmt); !returned {
			return false
		}
	}
	return x.site.Form() == "recursion" && frame != x.pause.Frame
}

func (x fixer) mendStatement(stmt *ast.ExprStmt, giveUp string) {
	switch _, receives := stmt.X.(*ast.UnaryExpr); {
	case receives || x.CalleeName(stmt) == "time.Sleep":
		x.Interrupt(stmt, x.heed, giveUp)
	case x.heed.IsContext:
		// The call may serve a fake clock or count the attempts, so it stays.
		x.InsertAfter(stmt, fmt.Sprintf("if %s.Err() != nil {\n%s\n}", x.heed.Expr, giveUp))
	default:
		x.InsertAfter(stmt, "select {\n"+x.heed.Case()+"\n"+giveUp+"\ndefault:\n}")
	}
}

// mendSelect adds the signal's case, or makes the one that is there leave the retry.
func (x fixer) mendSelect(choice *ast.SelectStmt, giveUp string) bool {
	i := slices.IndexFunc(choice.Body.List, func(clause ast.Stmt) bool { return x.Awaited(clause.(*ast.CommClause)) == x.heed })
	if i < 0 {
		pos, _ := x.Extent(choice.Body.List[0], choice.Body.List[0])
		x.Insert(pos, x.heed.Case()+"\n"+giveUp+"\n")
		return true
	}
	clause := choice.Body.List[i].(*ast.CommClause)
	if len(clause.Body) == 0 {
		x.Insert(x.lineEnd(clause.End()), "\n"+giveUp)
		return true
	}
	last := clause.Body[len(clause.Body)-1]
	jump, jumps := last.(*ast.BranchStmt)
	switch {
	case !jumps && len(x.Escapes(clause.Body...)) == 0:
		x.InsertAfter(last, giveUp)
		return true
	case !jumps || jump.Tok == token.GOTO || len(x.Escapes(clause.Body...)) > 1:
		return false
	}
	x.Replace(jump, giveUp)
	if jump.Label != nil && len(x.Uses(x.Info.Uses[jump.Label])) == 1 {
		label := x.Parent(x.Target(jump)).(*ast.LabeledStmt)
		x.ReplaceRange(label.Pos(), label.Stmt.Pos(), "")
		return !x.HasComments(label.Pos(), label.Stmt.Pos())
	}
	return true
}

// lineEnd moves a position past a comment that follows it on its line.
func (x fixer) lineEnd(pos token.Pos) token.Pos {
	for _, group := range x.File.Comments {
		if first := group.List[0]; first.Pos() >= pos && x.Pass.Fset.Position(first.Pos()).Line == x.Pass.Fset.Position(pos).Line {
			return first.End()
		}
	}
	return pos
}

// stopInCallback has the attempt return the context's error, for a helper that takes no
// context but does not repeat that error. Libraries are left out, as some turn it into success.
func (x fixer) stopInCallback() bool {
	callback, ok := x.Callback().(*ast.FuncLit)
	if !ok || len(callback.Body.List) == 0 || x.site.Loop.Driver != nil || x.repeat.Unsure() || !x.site.StopsOnCancel(x.repeat.Failed) {
		return false
	}
	first := callback.Body.List[0]
	if !x.Func(first).ReturnsError() || x.Context(first.Pos()) != x.heed.Expr {
		return false
	}
	x.Prepend(callback.Body, fmt.Sprintf("if err := %s.Err(); err != nil {\n%s\n}", x.heed.Expr, x.ReturnError(first, "err")))
	return true
}
