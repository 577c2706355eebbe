package siteedit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// AtLoop returns the retry as seen from the function that holds its loop, which may be a helper of the root.
func (r Retry) AtLoop() Retry {
	if !r.Site.InRoot() {
		inner := *r.Site
		inner.Target = &sim.Target{Root: inner.Loop.Frame.Func, Node: inner.Loop.Node}
		r.Site = &inner
	}
	return r
}

// Assignment returns the statement that takes the results of a call and nothing else, or nil.
func (r Retry) Assignment(call ast.Node) *ast.AssignStmt {
	if assign, ok := r.Parent(call).(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		return assign
	}
	return nil
}

// AssignedError returns the error variable that an assignment ends in, or nil. The assignment may be nil.
func (r Retry) AssignedError(assign *ast.AssignStmt) *types.Var {
	if assign == nil {
		return nil
	}
	if v := r.Var(assign.Lhs[len(assign.Lhs)-1]); v != nil && v.Name() != "_" && edit.IsError(v.Type()) {
		return v
	}
	return nil
}

// Following returns the statement after one in its list, or nil.
func (r Retry) Following(stmt ast.Stmt) ast.Stmt {
	if label, ok := r.Parent(stmt).(*ast.LabeledStmt); ok {
		return r.Following(label)
	}
	if list, i := r.Siblings(stmt); i >= 0 && i+1 < len(list) {
		return list[i+1]
	}
	return nil
}

// ComparedWithNil returns v if the expression is "v op nil", or else nil.
func (r Retry) ComparedWithNil(x ast.Expr, op token.Token) *types.Var {
	if test, ok := ast.Unparen(x).(*ast.BinaryExpr); ok && test.Op == op && r.Info.Types[test.Y].IsNil() {
		return r.Var(test.X)
	}
	return nil
}

// ErrorCheck returns the "if err != nil" with no else that an assignment heads or
// comes directly before, or nil. The assignment may be nil.
func (r Retry) ErrorCheck(assign *ast.AssignStmt) *ast.IfStmt {
	err := r.AssignedError(assign)
	if err == nil {
		return nil
	}
	check, ok := r.Parent(assign).(*ast.IfStmt)
	if !ok {
		if check, ok = r.Following(assign).(*ast.IfStmt); !ok || check.Init != nil {
			return nil
		}
	}
	if check.Else != nil || r.ComparedWithNil(check.Cond, token.NEQ) != err {
		return nil
	}
	return check
}

// OnTheWayTo returns the statements that are begun on every way from the start of
// the function to a place, the nearest first. Those around the place are left out, but
// for the first statement of an if.
func (r Retry) OnTheWayTo(p edit.Place) (passed []ast.Stmt) {
	if p.After {
		passed = append(passed, p.Stmt)
	}
	for n, fn := ast.Node(p.Stmt), r.Func(p.Stmt); fn != nil && n != fn.Node; n = r.Parent(n) {
		if guard, ok := n.(*ast.IfStmt); ok && guard.Init != nil && n != p.Stmt {
			passed = append(passed, guard.Init)
		}
		if stmt, ok := n.(ast.Stmt); ok {
			list, i := r.Siblings(stmt)
			for _, earlier := range slices.Backward(list[:max(i, 0)]) {
				passed = append(passed, earlier)
			}
		}
	}
	return passed
}

// StartsEmpty reports whether a local variable or named result is declared with no value.
func (r Retry) StartsEmpty(v *types.Var) bool {
	spec, ok := r.Parent(r.Definition(v)).(*ast.ValueSpec)
	return v.Kind() == types.ResultVar || ok && len(spec.Values) == 0 && v.Kind() == types.LocalVar
}
