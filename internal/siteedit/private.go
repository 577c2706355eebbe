package siteedit

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// Private reports whether a node of this file serves no retry but this one.
func (r Retry) Private(n ast.Node) bool { return r.InFile(n) && r.servesOnlySite(n, 0) }

func (r Retry) servesOnlySite(n ast.Node, depth int) bool {
	const maxDepth = 6
	if edit.Holds(r.Site.Node.Src, n) && r.Site.Node.Src != r.Site.Root.Decl {
		return true
	}
	name := r.holder(n)
	if name == nil || depth > maxDepth {
		return false
	}
	if r.Parent(name) == r.Site.Root.Decl {
		return true
	}
	obj := r.Info.ObjectOf(name)
	if v, ok := obj.(*types.Var); obj.Exported() && r.Pass.Pkg.Name() != "main" && (!ok || v.Kind() == types.PackageVar) {
		return false
	}
	uses := slices.DeleteFunc(r.Uses(obj), func(use *ast.Ident) bool { return r.InTest(use) })
	outside := slices.DeleteFunc(slices.Clone(uses), func(use *ast.Ident) bool { return edit.Holds(r.Site.Node.Src, use) })
	return len(uses) > 0 && (len(outside) == 0 || len(uses) == 1 && r.servesOnlySite(uses[0], depth+1))
}

// holder returns the name of the innermost function, or variable with a literal, that a node is written in.
func (r Retry) holder(n ast.Node) *ast.Ident {
	for outer := range r.Ancestors(n) {
		switch outer := outer.(type) {
		case *ast.FuncDecl:
			return outer.Name
		case *ast.ValueSpec:
			if _, local := r.Parent(r.Parent(outer)).(*ast.DeclStmt); !local || isLiteral(outer.Values) {
				return outer.Names[0]
			}
		case *ast.AssignStmt:
			if isLiteral(outer.Rhs) {
				name, _ := outer.Lhs[0].(*ast.Ident)
				return name
			}
		}
	}
	return nil
}

func isLiteral(values []ast.Expr) bool {
	if len(values) != 1 {
		return false
	}
	switch values[0].(type) {
	case *ast.FuncLit, *ast.CompositeLit:
		return true
	}
	return false
}
