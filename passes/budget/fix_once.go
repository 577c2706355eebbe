package budget

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// tryOnce replaces the site by one attempt, which ends as its last one did.
func (x fixer) tryOnce() bool {
	if call := x.Call(); call != nil {
		return x.inlineCallback(call)
	}
	loop, body := x.Loop()
	if loop == nil || x.Stmt(loop) != loop || x.policy.Timed {
		return false
	}
	u := &unroller{fixer: x, loop: loop, counter: x.counterOf(loop), failed: x.site.At(x.inner).Src}
	if u.counter != nil && x.Lookup(loop.Pos(), u.counter.Name()) != nil {
		return false
	}
	if list, i := x.Siblings(loop); i == len(list)-2 {
		u.exhausted, _ = list[i+1].(*ast.ReturnStmt)
	}
	var ok, leaves bool
	text := x.Capture(body.Lbrace+1, body.Rbrace, func() { leaves, ok = u.rewrite(body.List, true) })
	if !ok || !u.keepsMeaning(body, leaves) || u.namesCount() || x.HasComments(loop.Pos(), body.Lbrace) {
		return false
	}
	x.Replace(loop, strings.TrimSpace(text))
	if list, i := x.Siblings(loop); leaves && i < len(list)-1 {
		if u.exhausted == nil {
			return false
		}
		x.Delete(u.exhausted, u.exhausted)
		if !u.copied {
			u.dropped = append(u.dropped, u.exhausted)
		}
	}
	x.DeleteUnused(append(u.dropped, u.header()...), nil, x.Pure)
	return true
}

// inlineCallback replaces a library's call by the one call that its callback makes.
func (x fixer) inlineCallback(call *ast.CallExpr) bool {
	literal, ok := x.Callback().(*ast.FuncLit)
	if !ok || len(literal.Body.List) != 1 || x.policy.Library == nil || x.policy.Library[catalog.Elapsed].Source != nil || x.HasComments(call.Pos(), call.End()) {
		return false
	}
	ret, ok := literal.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 || ret.Results[0] != x.site.At(x.inner).Src || !x.SameAt(ret.Results[0], call.Pos()) {
		return false
	}
	x.Replace(call, x.Text(ret.Results[0]))
	x.DeleteUnused([]ast.Node{call}, []ast.Node{ret}, x.Pure)
	return true
}

func (x fixer) counterOf(loop ast.Stmt) *types.Var {
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		if loop.Key != nil {
			return x.Var(loop.Key)
		}
	case *ast.ForStmt:
		if step, ok := loop.Post.(*ast.IncDecStmt); ok {
			return x.Var(step.X)
		}
	}
	return nil
}

// unroller turns the body of a counted loop into straight code.
type unroller struct {
	fixer
	loop    ast.Stmt
	counter *types.Var
	// failed is the call that retries by itself.
	failed ast.Node
	// exhausted is the return that follows the loop, if nothing else does. It may be copied to a jump.
	exhausted *ast.ReturnStmt
	copied    bool
	dropped   []ast.Node
}

func (u *unroller) header() (parts []ast.Node) {
	switch loop := u.loop.(type) {
	case *ast.RangeStmt:
		return []ast.Node{loop.X}
	case *ast.ForStmt:
		if loop.Cond != nil {
			return []ast.Node{loop.Cond}
		}
	}
	return nil
}

// keepsMeaning reports whether the loop's header only counts, and the code after the loop
// still sees the variables and values that it saw.
func (u *unroller) keepsMeaning(body *ast.BlockStmt, leaves bool) bool {
	if loop, ok := u.loop.(*ast.ForStmt); ok && (u.counter == nil || loop.Init == nil || len(u.Declared(loop.Init)) > 1 || !edit.Holds(loop.Init, u.Definition(u.counter)) ||
		loop.Cond != nil && (!u.Pure(loop.Cond) || len(edit.Operands(loop.Cond, token.LAND)) > 1)) {
		return false
	}
	for _, stmt := range body.List {
		for _, v := range u.Declared(stmt) {
			if outer, ok := u.Lookup(u.loop.Pos(), v.Name()).(*types.Var); ok && (!leaves || outer.Kind() == types.ResultVar) {
				return false
			}
		}
	}
	for _, dropped := range u.dropped {
		for _, v := range u.Free(dropped) {
			if u.AssignedIn(dropped, v) && v.Pos() < u.loop.Pos() && u.UsedAfter(v, u.loop) {
				return false
			}
		}
	}
	return true
}

// namesCount reports whether a message after the loop gives the number of attempts, which would no longer be true.
func (u *unroller) namesCount() bool {
	count := strconv.Itoa(u.policy.Attempts)
	return slices.ContainsFunc(edit.Find[ast.Expr](u.Func(u.loop).Body), func(x ast.Expr) bool {
		value := u.Info.Types[x].Value
		if _, argument := u.Parent(x).(*ast.CallExpr); !argument || value == nil || x.Pos() < u.loop.End() {
			return false
		}
		return slices.Contains(strings.Fields(strings.Trim(value.ExactString(), `"`)), count)
	})
}

// rewrite edits a list for a last attempt, and reports whether it then always returns. The
// list is a tail if running off its end leads straight to the end of the loop's body.
func (u *unroller) rewrite(list []ast.Stmt, tail bool) (leaves, ok bool) {
	if i := slices.IndexFunc(list, u.givesUp); i >= 0 {
		guard := list[i].(*ast.IfStmt)
		if _, ok := u.rewriteEach(list[:i], false); !ok || len(u.jumps(guard)) > 0 || !u.idle(list[i+1:]) {
			return false, false
		}
		u.drop(list[i+1:]...)
		u.dropped = append(u.dropped, guard.Cond)
		u.Replace(guard, u.Lines(guard.Body.List[0], guard.Body.List[len(guard.Body.List)-1]))
		return true, true
	}
	jump, jumps := list[len(list)-1].(*ast.BranchStmt)
	if jumps = jumps && u.Target(jump) == u.loop; !jumps && (!tail || u.Leaves(list...)) {
		return u.rewriteEach(list, false)
	}
	kept := u.work(list)
	if !tail && (u.exhausted == nil || !u.SameAt(u.exhausted, jump.Pos())) {
		return false, false
	}
	if tail {
		u.drop(list[len(kept):]...)
	} else {
		u.drop(list[len(kept) : len(list)-1]...)
		u.Replace(jump, u.Text(u.exhausted))
		u.copied = true
	}
	_, ok = u.rewriteEach(kept, tail)
	return !tail, ok
}

// work returns a list without its final jump, and without the pause and logging that lead to the next round.
func (u *unroller) work(list []ast.Stmt) []ast.Stmt {
	last := list[len(list)-1]
	place := edit.Place{Stmt: last, After: true}
	if jump, ok := last.(*ast.BranchStmt); ok && u.Target(jump) == u.loop {
		if place.After = false; jump.Tok == token.BREAK {
			return list[:len(list)-1]
		}
	}
	if place = u.BeforePause(place); place.After {
		return list
	}
	i := slices.Index(list, place.Stmt)
	for i < len(list) && edit.Holds(list[i], u.failed) {
		i++
	}
	return list[:i]
}

func (u *unroller) rewriteEach(list []ast.Stmt, tail bool) (leaves, ok bool) {
	for i := len(list) - 1; i >= 0; i-- {
		guard, isIf := list[i].(*ast.IfStmt)
		switch plain := isIf && guard.Else == nil && len(guard.Body.List) > 0; {
		case plain && guard.End() < u.failed.Pos() && u.asksCounter(guard.Cond) && guard.Init == nil && u.Incidental(guard):
			u.drop(guard) // it pauses before a repeat, or refuses one
		case plain && u.asksForMore(guard):
			u.drop(guard)
		case plain && tail && u.decidesNothing(guard):
			if guard.Init == nil {
				u.drop(guard)
				continue
			}
			u.dropped = append(u.dropped, guard.Cond, guard.Body)
			u.Replace(guard, u.Text(guard.Init))
			if len(u.Declared(guard.Init)) > 0 {
				return false, false
			}
		case plain:
			if _, ok := u.rewrite(guard.Body.List, tail); !ok {
				return false, false
			}
		case len(u.jumps(list[i])) > 0:
			return false, false
		}
		tail = false
	}
	return u.Leaves(list...), true
}

// decidesNothing reports whether an if statement only chooses between going round and leaving the loop.
func (u *unroller) decidesNothing(guard *ast.IfStmt) bool {
	return !u.Leaves(guard.Body) == (len(u.jumps(guard)) == 0) && len(u.work(guard.Body.List)) == 0 && u.Incidental(&ast.ExprStmt{X: guard.Cond})
}

// givesUp reports whether a statement returns after the last attempt, whatever else it asks.
func (u *unroller) givesUp(stmt ast.Stmt) bool {
	guard, ok := stmt.(*ast.IfStmt)
	return ok && guard.Pos() > u.failed.Pos() && guard.Init == nil && guard.Else == nil && u.Leaves(guard.Body) &&
		u.lastAttemptMakes(guard.Cond, token.LOR, true)
}

// asksForMore reports whether an if statement only leads to the next round, and not after the last attempt.
func (u *unroller) asksForMore(guard *ast.IfStmt) bool {
	return guard.Pos() > u.failed.Pos() && guard.Init == nil && u.Incidental(guard.Body) && u.lastAttemptMakes(guard.Cond, token.LAND, false)
}

// lastAttemptMakes reports whether a condition that has no effects is settled, in the run in
// which the attempts ran out, by an operand that compares the counter.
func (u *unroller) lastAttemptMakes(cond ast.Expr, op token.Token, truth bool) bool {
	run := u.policy.Exhausted
	return run != nil && u.Incidental(&ast.ExprStmt{X: cond}) && slices.ContainsFunc(run.Events, func(e *sim.Event) bool {
		limit, ok := e.Node.Src.(*ast.BinaryExpr)
		return ok && e.Round == run.Rounds && e.Branch != nil && !e.Branch.Free && limit.Op != token.NEQ && e.Branch.Take == truth &&
			u.asksCounter(limit) && slices.Contains(edit.Operands(cond, op), ast.Expr(limit))
	})
}

func (u *unroller) asksCounter(test ast.Expr) bool {
	return u.counter != nil && u.Mentions(test, u.counter)
}

// jumps returns the breaks and continues of the loop in a statement.
func (u *unroller) jumps(stmt ast.Stmt) []*ast.BranchStmt {
	return slices.DeleteFunc(edit.Find[*ast.BranchStmt](stmt), func(jump *ast.BranchStmt) bool { return u.Target(jump) != u.loop })
}

func (u *unroller) idle(list []ast.Stmt) bool {
	return !slices.ContainsFunc(list, func(stmt ast.Stmt) bool { return !u.Incidental(stmt) })
}

func (u *unroller) drop(list ...ast.Stmt) {
	if len(list) > 0 {
		u.Delete(list[0], list[len(list)-1])
	}
	for _, stmt := range list {
		u.dropped = append(u.dropped, stmt)
	}
}
