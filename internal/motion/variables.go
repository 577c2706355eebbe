package motion

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// Root returns the variable that a field, element or address is taken from, or nil.
func Root(e *edit.Editor, x ast.Expr) *types.Var {
	switch x := ast.Unparen(x).(type) {
	case *ast.SelectorExpr:
		return Root(e, x.X)
	case *ast.IndexExpr:
		return Root(e, x.X)
	case *ast.StarExpr:
		return Root(e, x.X)
	case *ast.UnaryExpr:
		return Root(e, x.X)
	}
	return e.Var(x)
}

// Overwrite returns the assignment in which a mention gives a variable a value that owes nothing to the old one, or nil.
func Overwrite(e *edit.Editor, id *ast.Ident) *ast.AssignStmt {
	assign, ok := e.Parent(id).(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN && assign.Tok != token.DEFINE || !slices.Contains(assign.Lhs, ast.Expr(id)) {
		return nil
	}
	if !edit.IsError(e.Info.TypeOf(id)) && slices.ContainsFunc(assign.Rhs, func(x ast.Expr) bool { return e.Mentions(x, e.Var(id)) }) {
		return nil
	}
	return assign
}

// Declaration returns a statement, for a place, that declares a variable of a type.
func Declaration(e *edit.Editor, at token.Pos, name string, t types.Type) string {
	return "var " + name + " " + e.Type(at, t) + "\n"
}

// Redeclare keeps a variable declared for its other uses when the statement decl, and those in gone, leave.
func Redeclare(e *edit.Editor, v *types.Var, decl ast.Stmt, gone []ast.Stmt) {
	uses := slices.DeleteFunc(e.Uses(v), func(id *ast.Ident) bool { return edit.AnyHolds(gone, id) })
	if len(uses) == 0 {
		return
	}
	if assign := Overwrite(e, uses[0]); assign != nil && edit.Holds(e.Parent(assign), uses[len(uses)-1]) {
		if assign.Tok == token.DEFINE {
			return
		}
		if !slices.ContainsFunc(assign.Lhs, func(x ast.Expr) bool { return x != uses[0] && e.Text(x) != "_" }) {
			e.SetToken(assign, token.DEFINE)
			return
		}
	}
	list, _ := e.Siblings(decl)
	if user := edit.Holder(list, uses[0]); user != nil {
		e.InsertBefore(user, Declaration(e, user.Pos(), v.Name(), v.Type()))
	}
}

// Anew reports whether evaluating an expression again gives an equal value that shares nothing with the first.
func Anew(e *edit.Editor, x ast.Expr) bool {
	if tv := e.Info.Types[x]; tv.Value != nil || tv.IsNil() {
		return true
	}
	switch x := ast.Unparen(x).(type) {
	case *ast.UnaryExpr:
		return x.Op == token.AND && Anew(e, x.X)
	case *ast.KeyValueExpr:
		return Anew(e, x.Value)
	case *ast.CompositeLit:
		return !slices.ContainsFunc(x.Elts, func(element ast.Expr) bool { return !Anew(e, element) })
	case *ast.CallExpr:
		name := types.ExprString(x.Fun)
		_, channel := e.Info.TypeOf(x).Underlying().(*types.Chan)
		return e.Info.Types[x.Fun].IsBuiltin() && (name == "make" || name == "new") && !channel &&
			!slices.ContainsFunc(x.Args[1:], func(size ast.Expr) bool { return !e.Pure(size) })
	}
	return false
}
