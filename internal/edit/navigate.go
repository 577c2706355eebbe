package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/types/typeutil"
)

// Ancestors yields the nodes around a node of the package, from its parent outwards.
func (e *Editor) Ancestors(n ast.Node) iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		if n == nil {
			return
		}
		if cursor, ok := e.batch.root.FindNode(n); ok {
			for outer := range cursor.Enclosing() {
				if outer.Node() != n && !yield(outer.Node()) {
					return
				}
			}
		}
	}
}

// Parent returns the node around n, parentheses aside, or nil.
func (e *Editor) Parent(n ast.Node) ast.Node {
	for outer := range e.Ancestors(n) {
		if _, paren := outer.(*ast.ParenExpr); !paren {
			return outer
		}
	}
	return nil
}

// Enclosing returns the innermost node of type N that is n or lies around it in the same function, or nil.
func Enclosing[N ast.Node](e *Editor, n ast.Node) N {
	if found, ok := n.(N); ok {
		return found
	}
	for outer := range e.Ancestors(n) {
		if found, ok := outer.(N); ok {
			return found
		}
		if _, ok := outer.(*ast.FuncLit); ok {
			break
		}
	}
	var none N
	return none
}

// Stmt returns the innermost member of a statement list that is or holds n, or nil.
func (e *Editor) Stmt(n ast.Node) ast.Stmt {
	for ; n != nil; n = e.Parent(n) {
		if stmt, ok := n.(ast.Stmt); ok {
			if _, i := e.Siblings(stmt); i >= 0 {
				return stmt
			}
		}
	}
	return nil
}

// Siblings returns the list that a statement is in and its index, or -1 if it is in none.
func (e *Editor) Siblings(stmt ast.Stmt) ([]ast.Stmt, int) {
	var list []ast.Stmt
	switch stmt.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return nil, -1
	}
	switch parent := e.Parent(stmt).(type) {
	case *ast.BlockStmt:
		list = parent.List
	case *ast.CaseClause:
		list = parent.Body
	case *ast.CommClause:
		list = parent.Body
	}
	return list, slices.Index(list, stmt)
}

// Func is a declared function or a function literal.
type Func struct {
	Node      ast.Node
	Type      *ast.FuncType
	Body      *ast.BlockStmt
	Signature *types.Signature
}

// Func returns the innermost function around n, or nil.
func (e *Editor) Func(n ast.Node) *Func {
	for outer := range e.Ancestors(n) {
		if fn := e.asFunc(outer); fn != nil {
			return fn
		}
	}
	return nil
}

func (e *Editor) asFunc(n ast.Node) *Func {
	switch n := n.(type) {
	case *ast.FuncLit:
		return &Func{n, n.Type, n.Body, e.Info.TypeOf(n).(*types.Signature)}
	case *ast.FuncDecl:
		if obj, ok := e.Info.Defs[n.Name].(*types.Func); ok && n.Body != nil {
			return &Func{n, n.Type, n.Body, obj.Signature()}
		}
	}
	return nil
}

// FuncOf returns the function of this package that an expression certainly denotes, or nil.
func (e *Editor) FuncOf(x ast.Expr) *Func {
	x = e.Value(x)
	if fn, ok := typeutil.Callee(e.Info, &ast.CallExpr{Fun: x}).(*types.Func); ok {
		return e.asFunc(e.Parent(e.Definition(fn.Origin())))
	}
	return e.asFunc(x)
}

// CalleeName returns the full name of the function that n calls, such as "time.Sleep" or
// "(*database/sql.Tx).Commit", or "".
func (e *Editor) CalleeName(n ast.Node) string {
	if stmt, ok := n.(*ast.ExprStmt); ok {
		n = stmt.X
	}
	if call, ok := n.(*ast.CallExpr); ok {
		if fn, ok := typeutil.Callee(e.Info, call).(*types.Func); ok {
			return fn.Origin().FullName()
		}
	}
	return ""
}

// Holds reports whether inner is outer or lies within it.
func Holds(outer, inner ast.Node) bool {
	return outer != nil && inner != nil && outer.Pos() <= inner.Pos() && inner.End() <= outer.End()
}

// Find returns the nodes of type N in root, outside the function literals within it.
func Find[N ast.Node](root ast.Node) []N {
	var found []N
	ast.Inspect(root, func(n ast.Node) bool {
		if match, ok := n.(N); ok {
			found = append(found, match)
		}
		_, literal := n.(*ast.FuncLit)
		return !literal || n == root
	})
	return found
}

// Target returns the statement that a break or continue refers to, the label of a goto, or nil.
func (e *Editor) Target(branch *ast.BranchStmt) ast.Stmt {
	if branch.Label != nil {
		label, ok := e.Parent(e.Definition(e.Info.Uses[branch.Label])).(*ast.LabeledStmt)
		if !ok {
			return nil
		}
		if branch.Tok == token.GOTO {
			return label
		}
		return label.Stmt
	}
	for outer := range e.Ancestors(branch) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return outer.(ast.Stmt)
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
			if branch.Tok != token.CONTINUE {
				return outer.(ast.Stmt)
			}
		}
	}
	return nil
}

// Escapes returns the statements that tie a run of statements to its place: returns, defers
// and branches out of it.
func (e *Editor) Escapes(stmts ...ast.Stmt) []ast.Stmt {
	var found []ast.Stmt
	for _, root := range stmts {
		for _, stmt := range Find[ast.Stmt](root) {
			switch stmt := stmt.(type) {
			case *ast.ReturnStmt, *ast.DeferStmt:
				found = append(found, stmt)
			case *ast.BranchStmt:
				if target := e.Target(stmt); !slices.ContainsFunc(stmts, func(s ast.Stmt) bool { return Holds(s, target) }) {
					found = append(found, stmt)
				}
			}
		}
	}
	return found
}

// Following returns the statement after one in its list, or nil.
func (e *Editor) Following(stmt ast.Stmt) ast.Stmt {
	if label, ok := e.Parent(stmt).(*ast.LabeledStmt); ok {
		return e.Following(label)
	}
	if list, i := e.Siblings(stmt); i >= 0 && i+1 < len(list) {
		return list[i+1]
	}
	return nil
}

// Holder returns the statement of a list that holds a node, or nil.
func Holder(list []ast.Stmt, n ast.Node) ast.Stmt {
	if i := slices.IndexFunc(list, func(stmt ast.Stmt) bool { return Holds(stmt, n) }); i >= 0 {
		return list[i]
	}
	return nil
}

// AnyHolds reports whether a node lies within one of the statements.
func AnyHolds(stmts []ast.Stmt, n ast.Node) bool {
	return slices.ContainsFunc(stmts, func(stmt ast.Stmt) bool { return Holds(stmt, n) })
}
