package edit

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Assignment returns the statement that takes the results of a call and nothing else, or nil.
func (e *Editor) Assignment(call ast.Node) *ast.AssignStmt {
	if assign, ok := e.Parent(call).(*ast.AssignStmt); ok && len(assign.Rhs) == 1 {
		return assign
	}
	return nil
}

// AssignedError returns the error variable that an assignment ends in, or nil. The assignment may be nil.
func (e *Editor) AssignedError(assign *ast.AssignStmt) *types.Var {
	if assign == nil {
		return nil
	}
	if v := e.Var(assign.Lhs[len(assign.Lhs)-1]); v != nil && v.Name() != "_" && IsError(v.Type()) {
		return v
	}
	return nil
}

// ComparedWithNil returns v if the expression is "v op nil", or else nil.
func (e *Editor) ComparedWithNil(x ast.Expr, op token.Token) *types.Var {
	if test, ok := ast.Unparen(x).(*ast.BinaryExpr); ok && test.Op == op && e.Info.Types[test.Y].IsNil() {
		return e.Var(test.X)
	}
	return nil
}

// ErrorCheck returns the "if err != nil" with no else that an assignment heads or
// comes directly before, or nil. The assignment may be nil.
func (e *Editor) ErrorCheck(assign *ast.AssignStmt) *ast.IfStmt {
	err := e.AssignedError(assign)
	if err == nil {
		return nil
	}
	check, ok := e.Parent(assign).(*ast.IfStmt)
	if !ok {
		if check, ok = e.Following(assign).(*ast.IfStmt); !ok || check.Init != nil {
			return nil
		}
	}
	if check.Else != nil || e.ComparedWithNil(check.Cond, token.NEQ) != err {
		return nil
	}
	return check
}
