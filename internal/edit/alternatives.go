package edit

import (
	"go/ast"
	"slices"
	"strings"
)

// Alternatives returns the node that lists a term, and the list.
func (e *Editor) Alternatives(term ast.Node) (ast.Node, []ast.Expr) {
	switch whole := e.Parent(term).(type) {
	case *ast.CaseClause:
		return whole, whole.List
	case *ast.CompositeLit:
		return whole, whole.Elts
	case *ast.CallExpr:
		return whole, whole.Args
	case *ast.IfStmt:
		return whole, []ast.Expr{whole.Cond}
	case *ast.BinaryExpr:
		for outer, ok := whole, true; ok && outer.Op == whole.Op; outer, ok = e.Parent(outer).(*ast.BinaryExpr) {
			whole = outer
		}
		return whole, Operands(whole, whole.Op)
	}
	return nil, nil
}

// DropAlternatives removes some, but not all, of the items that Alternatives returned.
func (e *Editor) DropAlternatives(whole ast.Node, list []ast.Expr, goes func(ast.Expr) bool) bool {
	_, chain := whole.(*ast.BinaryExpr)
	if chain && parenthesized(whole, list) {
		return false
	}
	first := slices.IndexFunc(list, func(item ast.Expr) bool { return !goes(item) })
	if first < 0 {
		return false
	}
	for i, item := range list {
		switch pos, end := e.Extent(item, item); {
		case !goes(item):
		case pos != item.Pos() && strings.HasPrefix(e.TextRange(item.End(), end), ","):
			e.ReplaceRange(pos, end, "")
		case i < first:
			e.ReplaceRange(item.Pos(), list[i+1].Pos(), "")
		case e.HasComments(list[i-1].End(), item.Pos()):
			return false
		default:
			e.ReplaceRange(list[i-1].End(), item.End(), "")
		}
	}
	return true
}

// parenthesized widens the operands of a chain to their parentheses, and reports whether some span several.
func parenthesized(chain ast.Node, operands []ast.Expr) bool {
	for _, paren := range Find[*ast.ParenExpr](chain) {
		if i := slices.Index(operands, paren.X); i >= 0 {
			operands[i] = paren
		} else if !slices.ContainsFunc(operands, func(operand ast.Expr) bool { return Holds(operand, paren) }) {
			return true
		}
	}
	return false
}
