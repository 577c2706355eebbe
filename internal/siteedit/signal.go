package siteedit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
)

// Signal is a context or a stop channel, as the source spells it. The zero Signal is none.
type Signal struct {
	Expr      string
	IsContext bool
}

// Case returns the head of a select case that waits for the signal.
func (s Signal) Case() string {
	if s.IsContext {
		return "case <-" + s.Expr + ".Done():"
	}
	return "case <-" + s.Expr + ":"
}

// SignalAt returns the context at hand at a node, or else the stop channel that its function is given.
func (r Retry) SignalAt(n ast.Node) Signal {
	if ctx := r.Context(n.Pos()); ctx != "" {
		return Signal{ctx, true}
	}
	for _, v := range r.Visible(n.Pos()) {
		if _, ok := v.Type().Underlying().(*types.Chan); ok && v.Kind() == types.ParamVar && catalog.StopWords.In(v.Name()) {
			return Signal{Expr: v.Name()}
		}
	}
	return Signal{}
}

// Awaited returns the context or channel that a select case receives from, if it keeps no value.
func (r Retry) Awaited(clause *ast.CommClause) Signal {
	stmt, ok := clause.Comm.(*ast.ExprStmt)
	if !ok {
		return Signal{}
	}
	channel := ast.Unparen(stmt.X).(*ast.UnaryExpr).X
	if ctx := r.ContextAsked(channel, "Done"); ctx != "" {
		return Signal{ctx, true}
	}
	if r.Pure(channel) {
		return Signal{Expr: r.Text(channel)}
	}
	return Signal{}
}

// ContextAsked returns the context of which an expression calls the given method, or "".
func (r Retry) ContextAsked(x ast.Expr, method string) string {
	if call, ok := ast.Unparen(x).(*ast.CallExpr); ok && r.CalleeName(call) == "(context.Context)."+method {
		if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
			return r.Text(selector.X)
		}
	}
	return ""
}

// Outlasts reports whether a signal means the same at a place in the Loop as before it, so
// that it is not the timeout of one attempt, and whether the code there is meant to end with it.
func (r Retry) Outlasts(s Signal, at edit.Place) bool {
	name, _, _ := strings.Cut(s.Expr, ".")
	v, ok := r.Lookup(at.Pos(), name).(*types.Var)
	if !ok {
		return false
	}
	if loop, body := r.Loop(); loop != nil && (loop.Pos() < v.Pos() && v.Pos() < body.End() || name == s.Expr && r.AssignedIn(body, v)) {
		return false
	}
	// Deferred and background work may be meant to outlive a signal that it does not mention.
	for outer := range r.Ancestors(at.Stmt) {
		switch outer.(type) {
		case *ast.GoStmt, *ast.DeferStmt:
			if !edit.Holds(outer, r.Definition(v)) && !r.Mentions(outer, v) {
				return false
			}
		}
	}
	return true
}

// Wait returns a statement for a place that pauses until the signal fires at the latest, and
// then gives up. With no signal it sleeps. It returns "" if the retry cannot be left there.
func (r Retry) Wait(at edit.Place, s Signal, duration string) string {
	if s.Expr == "" {
		return r.Qualified(at.Pos(), "time", "Sleep") + "(" + duration + ")"
	}
	giveUp := r.GiveUp(at, s)
	if giveUp == "" {
		return ""
	}
	return r.Select(at, s, giveUp, duration)
}

// Select returns a statement that pauses, or runs onSignal if the signal fires first.
func (r Retry) Select(at edit.Place, s Signal, onSignal, duration string) string {
	return fmt.Sprintf("select {\n%s\ncase <-%s(%s):\n}", strings.TrimSpace(s.Case()+"\n"+onSignal), r.Qualified(at.Pos(), "time", "After"), duration)
}

// Interrupt turns a call of time.Sleep, or a receive, into a select that runs onSignal if the
// signal fires first. The duration is left in place for other edits, and so is a comment after it.
func (r Retry) Interrupt(wait *ast.ExprStmt, s Signal, onSignal string) {
	head := "select {\n" + s.Case() + "\n" + onSignal + "\ncase "
	if sleep, ok := wait.X.(*ast.CallExpr); ok {
		r.Replace(sleep.Fun, head+"<-"+r.Qualified(wait.Pos(), "time", "After"))
	} else {
		r.Insert(wait.Pos(), head)
	}
	r.Insert(wait.End(), ":")
	r.InsertAfter(wait, "}")
}

// GiveUp returns the statement that ends the retry at a place between two attempts once
// the signal has fired, or "" if a return there could skip something.
func (r Retry) GiveUp(at edit.Place, s Signal) string {
	fn := r.Func(at.Stmt)
	loop, _ := r.Loop()
	if !r.Outlasts(s, at) || loop != nil && r.Func(loop).Node != fn.Node || !r.leavesCleanly(at) {
		return ""
	}
	switch {
	case fn.Signature.Results().Len() == 0:
		return "return"
	case fn.ReturnsError() && s.IsContext:
		return r.ReturnError(at.Stmt, s.Expr+".Err()")
	case fn.ReturnsError() && r.Failure(at) != nil:
		return r.ReturnError(at.Stmt, r.Failure(at).Name())
	case fn.ReturnsError():
		return r.ReturnError(at.Stmt, r.Qualified(at.Pos(), "errors", "New")+`("stopped while waiting to retry")`)
	}
	// With no error to return, the answer is the one for attempts that have run out.
	if last, _ := r.exhaustion(loop); last != nil && !r.Broken(loop) && r.SameAt(last, at.Pos()) {
		return r.Text(last)
	}
	return ""
}

// leavesCleanly reports whether a return at a place is like a way out that the retry has already.
func (r Retry) leavesCleanly(at edit.Place) bool {
	if _, ok := at.Stmt.(*ast.SelectStmt); ok && slices.ContainsFunc(edit.Find[*ast.ReturnStmt](at.Stmt), r.bareFailure) {
		return true
	}
	loop, body := r.Loop()
	if loop == nil {
		return r.idleAround(at, r.Func(at.Stmt).Body)
	}
	if _, clean := r.exhaustion(loop); !clean && !slices.ContainsFunc(edit.Find[*ast.ReturnStmt](body), r.bareFailure) {
		return false
	}
	return r.idleAround(at, body)
}

// bareFailure reports whether a return hands back an error with no cleanup before it in its block.
func (r Retry) bareFailure(ret *ast.ReturnStmt) bool {
	list, i := r.Siblings(ret)
	return i >= 0 && len(ret.Results) > 0 && r.Func(ret).ReturnsError() && !r.Info.Types[ret.Results[len(ret.Results)-1]].IsNil() && r.idle(list[:i])
}

func (r Retry) idle(stmts []ast.Stmt) bool {
	return !slices.ContainsFunc(stmts, func(s ast.Stmt) bool { return !r.Incidental(s) })
}

// exhaustion reports whether the function does nothing of note between a loop that has run
// out and its own end, and returns the statement that ends it, if that is unconditional.
func (r Retry) exhaustion(loop ast.Stmt) (last *ast.ReturnStmt, clean bool) {
	if loop == nil {
		return nil, false
	}
	list, i := r.Siblings(r.Stmt(loop))
	if endless, ok := loop.(*ast.ForStmt); ok && endless.Cond == nil && !r.Broken(loop) {
		return nil, !slices.ContainsFunc(edit.Find[*ast.ReturnStmt](loop), func(ret *ast.ReturnStmt) bool {
			list, i := r.Siblings(ret)
			return !r.idle(list[:max(i, 0)])
		})
	}
	for _, stmt := range list[i+1:] {
		if ret, ok := stmt.(*ast.ReturnStmt); ok {
			return ret, !slices.ContainsFunc(edit.Find[*ast.CallExpr](ret), r.mayWork)
		}
		if guard, ok := stmt.(*ast.IfStmt); ok && guard.Init == nil && r.Leaves(guard.Body) && r.Failure(edit.Place{Stmt: guard.Body.List[0]}) != nil {
			ret, ok := guard.Body.List[len(guard.Body.List)-1].(*ast.ReturnStmt)
			return nil, ok && r.bareFailure(ret)
		}
		if !r.Incidental(stmt) {
			return nil, false
		}
	}
	return nil, r.Parent(r.Stmt(loop)) == r.Func(loop).Body
}

// mayWork reports whether a call is a method that fails, as opposed to one that makes an error.
func (r Retry) mayWork(call *ast.CallExpr) bool {
	fn := r.Callee(call)
	return !r.Harmless(call) && (fn == nil || fn.Signature().Recv() != nil) && !catalog.ErrorMakers[catalog.Verb(catalog.Last(r.Text(call.Fun)))]
}

// idleAround reports whether nothing of note happens between a place and the edge of the
// attempt next to it: the start of body if the place comes before the failed call, else the way round.
func (r Retry) idleAround(at edit.Place, body *ast.BlockStmt) bool {
	before := false
	if r.Trace != nil && r.Trace.Failed != nil {
		failed := r.Site.At(r.Trace.Failed).Src
		before = edit.Holds(body, failed) && at.Pos() <= failed.Pos()
	}
	for stmt := at.Stmt; stmt != nil && edit.Holds(body, stmt) && stmt != body; stmt = r.Stmt(r.Parent(stmt)) {
		list, i := r.Siblings(stmt)
		if before {
			if !r.idle(list[:max(i, 0)]) {
				return false
			}
			continue
		}
		for _, next := range list[i+1:] {
			if r.goesRound(next) {
				return true
			}
			if !r.Incidental(next) {
				return false
			}
		}
	}
	return true
}

func (r Retry) goesRound(stmt ast.Stmt) bool {
	if branch, ok := stmt.(*ast.BranchStmt); ok {
		return branch.Tok != token.BREAK
	}
	again := r.Site.Loop.Again
	return again != nil && edit.Holds(stmt, again.Src)
}
