package edit

import (
	"go/ast"
	"go/types"
	"slices"
)

// DeleteUnused removes what Unused returns.
func (e *Editor) DeleteUnused(dropped, kept []ast.Node, removable func(ast.Expr) bool) {
	for _, decl := range e.Unused(dropped, kept, removable) {
		e.Delete(decl, decl)
	}
}

// Unused returns, in the order of the source, the declarations that only the dropped nodes or
// each other refer to: unexported constants of this file, and local variables whose values
// removable accepts. A kept node is a part of the dropped code that is written anew.
func (e *Editor) Unused(dropped, kept []ast.Node, removable func(ast.Expr) bool) []ast.Node {
	given := len(dropped)
	dropped = slices.Clone(dropped)
	within := func(nodes []ast.Node, n ast.Node) bool {
		return slices.ContainsFunc(nodes, func(outer ast.Node) bool { return Holds(outer, n) })
	}
	for i := 0; i < len(dropped); i++ {
		for id := range references(dropped[i]) {
			obj := e.Info.Uses[id]
			decl := e.soleDeclaration(obj, removable)
			if decl != nil && !within(dropped, decl) &&
				!slices.ContainsFunc(e.Uses(obj), func(use *ast.Ident) bool { return !within(dropped, use) || within(kept, use) }) {
				dropped = append(dropped, decl)
			}
		}
	}
	return slices.SortedFunc(slices.Values(dropped[given:]), func(a, b ast.Node) int { return int(a.Pos() - b.Pos()) })
}

// soleDeclaration returns the statement or declaration that declares obj and nothing else, or nil.
func (e *Editor) soleDeclaration(obj types.Object, removable func(ast.Expr) bool) ast.Node {
	id := e.Definition(obj)
	if !e.InFile(id) {
		return nil
	}
	_, constant := obj.(*types.Const)
	if global := obj.Parent() == e.Pass.Pkg.Scope(); global && (!constant || obj.Exported()) {
		return nil
	}
	switch decl := e.Parent(id).(type) {
	case *ast.AssignStmt:
		if len(decl.Lhs) == 1 && e.Stmt(decl) == decl && removable(decl.Rhs[0]) {
			return decl
		}
	case *ast.ValueSpec:
		group := e.Parent(decl).(*ast.GenDecl)
		if len(decl.Names) > 1 || len(decl.Values) > 0 && !constant && !removable(decl.Values[0]) {
			return nil
		}
		if stmt, local := e.Parent(group).(*ast.DeclStmt); len(group.Specs) == 1 && local {
			return stmt
		} else if len(group.Specs) == 1 {
			return group
		} else if !constant { // others may count on a constant's place in its group
			return decl
		}
	}
	return nil
}
