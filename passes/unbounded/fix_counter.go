package unbounded

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// limit is a test that ends a loop when a counter runs out.
type limit struct {
	// guard is the if with the test, or nil if that is the loop's condition.
	guard   *ast.IfStmt
	test    *ast.BinaryExpr
	counter *types.Var
	step    string
}

// limit returns the loop's own limit, or nil.
func (x fixer) limit() *limit {
	loop, body := x.Loop()
	if header, ok := loop.(*ast.ForStmt); ok && header.Cond != nil {
		if l := x.limitAmong(edit.Operands(header.Cond, token.LAND), nil); l != nil {
			return l
		}
	}
	for _, guard := range edit.Find[*ast.IfStmt](body) {
		if l := x.limitAmong(edit.Operands(guard.Cond, token.LOR), guard); l != nil && x.endsLoop(guard.Body) {
			return l
		}
	}
	return nil
}

func (x fixer) limitAmong(terms []ast.Expr, guard *ast.IfStmt) *limit {
	for _, term := range terms {
		if test, ok := term.(*ast.BinaryExpr); ok && x.Pure(test) {
			if counter, step := x.counterOf(test); counter != nil {
				return &limit{guard, test, counter, step}
			}
		}
	}
	return nil
}

// counterOf returns the variable that a comparison holds against a limit, and a statement that steps it.
func (x fixer) counterOf(test *ast.BinaryExpr) (*types.Var, string) {
	loop, body := x.Loop()
	for _, operand := range []ast.Expr{test.X, test.Y} {
		v := x.Var(operand)
		if v == nil || !isInteger(v.Type()) || v.Kind() == types.PackageVar || v.Pos() > body.Pos() && x.Parent(body) == loop {
			continue
		}
		steps, _, ok := x.steps(v, x.scopeOfLoop())
		if len(steps) > 0 {
			return v, x.Text(steps[0])
		}
		if !ok || operand != test.X {
			continue
		}
		// Nothing steps it, so only its start or its name shows it to be a counter.
		if start := x.Initializer(v); x.Text(test.Y) == "0" && countWords(v.Name()) {
			return v, v.Name() + "--"
		} else if v.Kind() == types.LocalVar && len(x.Writes(v)) == 0 && (start == nil && countWords(v.Name()) || start != nil && slices.Contains([]string{"0", "1"}, x.Text(start))) {
			return v, v.Name() + "++"
		}
	}
	return nil, ""
}

// scopeOfLoop returns the loop, or for a label the block that it is in.
func (x fixer) scopeOfLoop() ast.Node {
	loop, body := x.Loop()
	if x.Parent(body) == loop {
		return loop
	}
	return body
}

// stepsBefore reports whether a round that ends at a place may have stepped the counter.
func (x fixer) stepsBefore(counter *types.Var, p edit.Place) bool {
	steps, _, _ := x.steps(counter, x.scopeOfLoop())
	return slices.ContainsFunc(steps, func(step ast.Stmt) bool { return step.Pos() < p.Pos() && !x.leavesBefore(step, p) })
}

// leavesBefore reports whether a node is in a branch that cannot lead on to a place.
func (x fixer) leavesBefore(n ast.Node, p edit.Place) bool {
	for outer := range x.Ancestors(n) {
		if edit.Holds(outer, p.Stmt) {
			break
		}
		switch branch := outer.(type) {
		case *ast.BlockStmt:
			if guard, ok := x.Parent(branch).(*ast.IfStmt); x.Leaves(branch) || ok && edit.Holds(guard.Else, p.Stmt) {
				return true
			}
		case *ast.CaseClause:
			if edit.Holds(x.Parent(branch), p.Stmt) || x.Leaves(branch.Body...) && len(edit.Find[*ast.BranchStmt](branch)) == 0 {
				return true
			}
		}
	}
	return false
}

// applyLimit repeats the loop's own count and test on each way by which a failure misses them.
func (x fixer) applyLimit() bool {
	loop, _ := x.Loop()
	if loop == nil || x.limit() == nil {
		return false
	}
	l, rounds, applied := x.limit(), x.Rounds(), false
	for _, round := range rounds {
		p := x.BeforePause(round)
		tested := l.guard == nil || l.guard.End() <= p.Pos() && !x.leavesBefore(l.guard, p)
		counted := x.stepsBefore(l.counter, round)
		if tested && counted {
			continue
		}
		at, fails := x.exitAt(p, len(rounds) == 1)
		switch {
		case !fails && len(rounds) > 1:
			continue
		case !x.SameAt(l.test, p.Pos()), !tested && (!fails || !x.MayReturn() || !x.errorHeard(loop)):
			return false
		case tested:
			x.InsertAt(round, l.step)
		case counted:
			x.giveUp(at, x.Text(l.test), "")
		default:
			x.giveUp(at, l.step+"; "+x.Text(l.test), "")
		}
		applied = true
	}
	return applied
}
