package motion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// LastResult returns the last operand of a return statement, or nil.
func LastResult(ret *ast.ReturnStmt) ast.Expr {
	if len(ret.Results) == 0 {
		return nil
	}
	return ret.Results[len(ret.Results)-1]
}

// Succeeds reports whether a statement returns a nil error.
func Succeeds(e *edit.Editor, stmt ast.Stmt) bool {
	ret, ok := stmt.(*ast.ReturnStmt)
	return ok && e.Info.Types[LastResult(ret)].IsNil()
}

// Fails reports whether a statement certainly returns an error.
func Fails(e *edit.Editor, stmt ast.Stmt) bool {
	ret, ok := stmt.(*ast.ReturnStmt)
	return ok && e.Func(ret).ReturnsError() && isFailure(e, LastResult(ret), ret)
}

func isFailure(e *edit.Editor, x ast.Expr, at ast.Stmt) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.Ident:
		v := e.Var(x)
		return v != nil && (v.Kind() == types.PackageVar || e.NilAt(edit.Place{Stmt: at}, v) == edit.NotNil)
	case *ast.SelectorExpr:
		v, ok := e.Info.Uses[x.Sel].(*types.Var)
		return ok && v.Kind() == types.PackageVar
	case *ast.CompositeLit, *ast.UnaryExpr:
		return true
	case *ast.CallExpr:
		return slices.Contains([]string{"fmt.Errorf", "errors.New", "(context.Context).Err"}, e.CalleeName(x)) ||
			slices.ContainsFunc(x.Args, func(arg ast.Expr) bool { return edit.IsError(e.Info.TypeOf(arg)) && isFailure(e, arg, at) })
	}
	return false
}

// PassesOn reports whether a return hands on the error of a call, as opposed to a decision of the code's own.
func PassesOn(e *edit.Editor, ret *ast.ReturnStmt) bool {
	return slices.ContainsFunc(e.Free(ret), func(v *types.Var) bool { return edit.IsError(v.Type()) })
}

// Checked is a call with the statements that take its error and test it.
type Checked struct {
	// Assign receives the results; Err is the last of them, if that is an error.
	Assign *ast.AssignStmt
	Err    *types.Var
	// Test is "if err != nil" or "if err == nil", with Assign in it or right above it. It may be nil.
	Test *ast.IfStmt
}

// Check returns how the error of a call is taken. Assign is nil if it is not assigned.
func Check(e *edit.Editor, call ast.Expr) Checked {
	if selector, ok := e.Parent(call).(*ast.SelectorExpr); ok && edit.IsError(e.Info.TypeOf(selector)) {
		call = selector // gorm's Error field
	}
	assign := e.Assignment(call)
	if assign == nil {
		return Checked{}
	}
	c := Checked{Assign: assign, Err: e.AssignedError(assign)}
	test, ok := e.Parent(assign).(*ast.IfStmt)
	if !ok {
		if test, ok = e.Following(assign).(*ast.IfStmt); !ok || test.Init != nil {
			return c
		}
	}
	if cond, ok := test.Cond.(*ast.BinaryExpr); ok && c.Err != nil && e.Var(cond.X) == c.Err && e.Info.Types[cond.Y].IsNil() {
		c.Test = test
	}
	return c
}

// OnFailure returns the block that runs if the call fails, provided that the test has no other. Else it returns nil.
func (c Checked) OnFailure() *ast.BlockStmt {
	if c.Test == nil || c.Test.Else != nil || c.Test.Cond.(*ast.BinaryExpr).Op != token.NEQ {
		return nil
	}
	return c.Test.Body
}

// Stops reports whether only a success gets past the test.
func (c Checked) Stops(e *edit.Editor) bool { return c.OnFailure() != nil && e.Leaves(c.Test.Body) }

// Statements returns the assignment and its test, as members of their list.
func (c Checked) Statements() []ast.Stmt {
	switch {
	case c.Test == nil:
		return []ast.Stmt{c.Assign}
	case c.Test.Init != nil:
		return []ast.Stmt{c.Test}
	}
	return []ast.Stmt{c.Assign, c.Test}
}

// Unmarked returns an error without the marker of a retry library around it.
func (a *Attempt) Unmarked(x ast.Expr) ast.Expr {
	if _, marked := a.Marks(x); marked {
		return ast.Unparen(x).(*ast.CallExpr).Args[0]
	}
	return x
}
