package backoff

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// A new backoff starts short, so that a passing failure costs little more time than before.
const (
	firstPause = 50 * time.Millisecond
	lastPause  = 5 * time.Second
)

// addPause puts a pause between the attempts of a retry that makes none.
func (x fixer) addPause() bool {
	loop, body := x.Loop()
	if loop == nil {
		return x.pauseRecursion()
	}
	if x.Pauses(body) || slices.ContainsFunc(edit.Find[*ast.CallExpr](body), func(call *ast.CallExpr) bool { return x.CalleeName(call) == "time.After" }) {
		// A second pause would only hide why the first does not work.
		return x.clearFlag(body)
	}
	if pacer := x.pacer(loop); pacer != "" {
		for _, place := range x.Rounds() {
			x.InsertAt(place, pacer)
		}
		return true
	}
	return x.addBackoff(loop, body)
}

// addBackoff adds a capped exponential backoff with jitter to a loop.
func (x fixer) addBackoff(loop ast.Stmt, body *ast.BlockStmt) bool {
	delay, signal := x.Fresh(loop.Pos(), "delay", "pause"), x.signal(loop)
	x.InsertBefore(loop, delay+" := "+x.Duration(loop.Pos(), firstPause))
	grow := "\n" + x.limited(loop.Pos(), delay, "2*"+delay, x.Duration(loop.Pos(), lastPause))
	pause := x.jittered(body.Pos(), delay, true)
	rounds := x.Rounds()
	if len(rounds) == 1 && !countsInHeader(loop) {
		wait := x.Wait(rounds[0], signal, pause)
		if signal.Expr != "" && signal == x.watched() && x.Outlasts(signal, rounds[0]) {
			wait = "// If this wait is cut short, the top of the loop ends the retry.\n" + x.Select(rounds[0], signal, "", pause)
		}
		x.InsertAt(rounds[0], wait+grow)
		return wait != ""
	}
	// At the top, one pause serves every way round, and none follows the last attempt.
	if slices.ContainsFunc(x.site.Successes, func(t *sim.Trace) bool { return t.Rounds > 1 }) {
		return false
	}
	repeats := x.repeatsTest(loop)
	if repeats == "" {
		repeats = x.addCounter(loop)
	}
	wait := x.Wait(edit.Place{Stmt: body.List[0]}, signal, pause)
	x.Prepend(body, "if "+repeats+" {\n"+wait+grow+"\n}")
	return repeats != "" && wait != ""
}

// countsInHeader reports whether a loop learns only after a round that it was the last.
func countsInHeader(loop ast.Stmt) bool {
	if loop, ok := loop.(*ast.ForStmt); ok {
		return loop.Cond != nil && loop.Post != nil
	}
	_, ranges := loop.(*ast.RangeStmt)
	return ranges
}

// repeatsTest returns a condition on a loop's own counter that holds in every round but the first, or "".
func (x fixer) repeatsTest(loop ast.Stmt) string {
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		if count, ok := x.Info.TypeOf(loop.X).Underlying().(*types.Basic); ok && count.Info()&types.IsInteger != 0 && loop.Key != nil && x.Text(loop.Key) != "_" {
			return x.Text(loop.Key) + " > 0"
		}
	case *ast.ForStmt:
		step, ok := loop.Post.(*ast.IncDecStmt)
		if !ok || x.Var(step.X) == nil || x.AssignedIn(loop.Body, x.Var(step.X)) {
			return ""
		}
		if start := x.Initializer(x.Var(step.X)); edit.Holds(loop.Init, start) && x.Info.Types[start].Value != nil {
			return x.Text(step.X) + map[token.Token]string{token.INC: " > ", token.DEC: " < "}[step.Tok] + x.Text(start)
		}
	}
	return ""
}

// addCounter makes a loop count its rounds, and returns its repeatsTest, or "".
func (x fixer) addCounter(loop ast.Stmt) string {
	attempt := x.Fresh(loop.Pos(), "attempt", "try")
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		if _, counts := x.Info.TypeOf(loop.X).Underlying().(*types.Basic); counts && loop.Key == nil {
			x.Insert(loop.Range, attempt+" := ")
			return attempt + " > 0"
		}
	case *ast.ForStmt:
		if condition := ""; loop.Init == nil && loop.Post == nil {
			if loop.Cond != nil {
				condition = x.Text(loop.Cond)
			}
			x.ReplaceRange(loop.Pos(), loop.Body.Lbrace, "for "+attempt+" := 0; "+condition+"; "+attempt+"++ ")
			return attempt + " > 0"
		}
	}
	return ""
}

// watched returns the signal on which a loop ends before it starts an attempt, if any.
func (x fixer) watched() siteedit.Signal {
	loop, body := x.Loop()
	if loop == nil || len(body.List) == 0 {
		return siteedit.Signal{}
	}
	if loop, ok := loop.(*ast.ForStmt); ok && loop.Cond != nil {
		for _, test := range edit.Operands(loop.Cond, token.LAND) {
			if test, ok := test.(*ast.BinaryExpr); ok && test.Op == token.EQL && x.ContextAsked(test.X, "Err") != "" {
				return siteedit.Signal{Expr: x.ContextAsked(test.X, "Err"), IsContext: true}
			}
		}
	}
	switch first := body.List[0].(type) {
	case *ast.SelectStmt:
		for _, clause := range first.Body.List {
			if clause := clause.(*ast.CommClause); len(first.Body.List) == 2 && x.returns(clause.Body) {
				return x.Awaited(clause)
			}
		}
	case *ast.IfStmt:
		if test, ok := first.Cond.(*ast.BinaryExpr); ok && test.Op == token.NEQ && x.returns(first.Body.List) {
			if ctx := x.ContextAsked(x.Value(test.X), "Err"); ctx != "" {
				return siteedit.Signal{Expr: ctx, IsContext: true}
			}
		}
	}
	return siteedit.Signal{}
}

func (x fixer) returns(stmts []ast.Stmt) bool {
	return x.Leaves(stmts...) && !slices.ContainsFunc(x.Escapes(stmts...), func(s ast.Stmt) bool { _, jumps := s.(*ast.BranchStmt); return jumps })
}

// pauseRecursion pauses before a function calls itself. It has nowhere to keep a growing pause.
func (x fixer) pauseRecursion() bool {
	again := siteedit.Src[*ast.CallExpr](x.Editor, x.site.Anchor())
	if again == nil || x.site.Form() != "recursion" {
		return false
	}
	ret, ok := x.Parent(again).(*ast.ReturnStmt)
	if !ok {
		return false
	}
	wait := x.Wait(edit.Place{Stmt: ret}, x.signal(ret), x.Duration(ret.Pos(), 2*firstPause))
	x.InsertBefore(ret, wait)
	return wait != ""
}
