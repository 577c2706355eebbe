package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"
)

// references yields the identifiers in root that are looked up in a scope, or declare a name.
func references(root ast.Node) iter.Seq[*ast.Ident] {
	return func(yield func(*ast.Ident) bool) {
		selected := map[*ast.Ident]bool{}
		for n := range ast.Preorder(root) {
			switch n := n.(type) {
			case *ast.SelectorExpr:
				selected[n.Sel] = true
			case *ast.Ident:
				if !selected[n] && !yield(n) {
					return
				}
			}
		}
	}
}

// Var returns the variable that an expression names, or nil.
func (e *Editor) Var(x ast.Expr) *types.Var {
	id, _ := ast.Unparen(x).(*ast.Ident)
	v, _ := e.Info.ObjectOf(id).(*types.Var)
	return v
}

// Definition returns the identifier that declares an object of this package, or nil.
func (e *Editor) Definition(obj types.Object) ast.Node {
	if obj == nil || obj.Pkg() != e.Pass.Pkg {
		return nil
	}
	if cursor, ok := e.batch.root.FindByPos(obj.Pos(), obj.Pos()+token.Pos(len(obj.Name()))); ok {
		if id, ok := cursor.Node().(*ast.Ident); ok {
			return id
		}
	}
	return nil
}

// Uses returns the identifiers of the package that refer to an object, in the order of the source.
func (e *Editor) Uses(obj types.Object) []*ast.Ident {
	var uses []*ast.Ident
	for cursor := range e.batch.root.Preorder((*ast.Ident)(nil)) {
		id := cursor.Node().(*ast.Ident)
		if obj != nil && id.Name == obj.Name() {
			if used := e.Info.Uses[id]; used != nil && used.Pos() == obj.Pos() && used.Pkg() == obj.Pkg() { // instances too
				uses = append(uses, id)
			}
		}
	}
	return uses
}

// UsesIn returns the mentions of an object within a node.
func (e *Editor) UsesIn(n ast.Node, obj types.Object) []*ast.Ident {
	return slices.DeleteFunc(e.Uses(obj), func(id *ast.Ident) bool { return !Holds(n, id) })
}

// Mentions reports whether a node refers to an object.
func (e *Editor) Mentions(n ast.Node, obj types.Object) bool {
	return len(e.UsesIn(n, obj)) > 0
}

// UsedAfter reports whether a variable is mentioned after a node, or in a loop around the
// node that the variable outlives.
func (e *Editor) UsedAfter(v *types.Var, n ast.Node) bool {
	from := n.End()
	for outer := range e.Ancestors(n) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			if v.Pos() < outer.Pos() {
				from = outer.Pos()
			}
		}
	}
	return v.Kind() == types.ResultVar ||
		slices.ContainsFunc(e.Uses(v), func(id *ast.Ident) bool { return id.Pos() >= from && !Holds(n, id) })
}

// Free returns the local variables that a node uses and does not declare.
func (e *Editor) Free(n ast.Node) []*types.Var {
	var free []*types.Var
	for id := range references(n) {
		v, ok := e.Info.Uses[id].(*types.Var)
		if ok && !v.IsField() && v.Kind() != types.PackageVar && !Declares(n, v) && !slices.Contains(free, v) {
			free = append(free, v)
		}
	}
	return free
}

// Declares reports whether an object is declared within a node.
func Declares(n ast.Node, obj types.Object) bool {
	return n.Pos() <= obj.Pos() && obj.Pos() < n.End()
}

// Declared returns the variables that a statement adds to the scope around it.
func (e *Editor) Declared(stmt ast.Stmt) []*types.Var {
	var declared []*types.Var
	for id := range references(stmt) {
		if v, ok := e.Info.Defs[id].(*types.Var); ok && v.Parent() != nil && v.Parent().Pos() < stmt.Pos() {
			declared = append(declared, v)
		}
	}
	return declared
}

// Writes returns the uses of a variable that may change it or a part of it: it is assigned,
// stepped, or has its address taken, by a method call too. Stores through it count, but not
// what a callee does with a pointer that it holds.
func (e *Editor) Writes(v *types.Var) []*ast.Ident {
	return slices.DeleteFunc(e.Uses(v), func(id *ast.Ident) bool { return !e.written(id) })
}

// AssignedIn reports whether one of a variable's Writes lies in a node.
func (e *Editor) AssignedIn(n ast.Node, v *types.Var) bool {
	return slices.ContainsFunc(e.Writes(v), func(id *ast.Ident) bool { return Holds(n, id) })
}

func (e *Editor) written(x ast.Expr) bool {
	is := func(other ast.Expr) bool { return ast.Unparen(other) == x }
	switch parent := e.Parent(x).(type) {
	case *ast.AssignStmt:
		return slices.ContainsFunc(parent.Lhs, is)
	case *ast.IncDecStmt:
		return true
	case *ast.RangeStmt:
		return !is(parent.X)
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.StarExpr:
		return e.written(parent)
	case *ast.IndexExpr:
		return is(parent.X) && e.written(parent)
	case *ast.SelectorExpr:
		if method, ok := e.Info.Uses[parent.Sel].(*types.Func); ok && is(parent.X) {
			_, needsPointer := method.Signature().Recv().Type().(*types.Pointer)
			_, isPointer := e.Info.TypeOf(x).Underlying().(*types.Pointer)
			return needsPointer && !isPointer
		}
		return e.written(parent)
	}
	return false
}

// Initializer returns the expression that a variable is declared with, or nil.
func (e *Editor) Initializer(v *types.Var) ast.Expr {
	if v == nil {
		return nil
	}
	id, _ := e.Definition(v).(*ast.Ident)
	if id == nil {
		return nil
	}
	switch parent := e.Parent(id).(type) {
	case *ast.AssignStmt:
		if len(parent.Lhs) == len(parent.Rhs) {
			return parent.Rhs[slices.Index(parent.Lhs, ast.Expr(id))]
		}
	case *ast.ValueSpec:
		if len(parent.Names) == len(parent.Values) {
			return parent.Values[slices.Index(parent.Names, id)]
		}
	}
	return nil
}

// Value follows variables that are set once to the expression that they were given.
func (e *Editor) Value(x ast.Expr) ast.Expr {
	if v := e.Var(x); v != nil && (v.Kind() != types.PackageVar || !v.Exported()) {
		if value := e.Initializer(v); value != nil && len(e.Writes(v)) == 0 {
			return e.Value(value)
		}
	}
	return ast.Unparen(x)
}

// SameAt reports whether the names that a node takes from outside mean the same at another
// place. Objects in moved go along with the node.
func (e *Editor) SameAt(n ast.Node, at token.Pos, moved ...*types.Var) bool {
	for id := range references(n) {
		obj := e.Info.Uses[id]
		if _, label := obj.(*types.Label); obj == nil || label || obj.Parent() == nil || Declares(n, obj) {
			continue
		}
		if v, _ := obj.(*types.Var); e.Lookup(at, id.Name) != obj && !slices.Contains(moved, v) {
			return false
		}
	}
	return true
}

// Pure reports whether evaluating an expression has no effect, so that it can be dropped or repeated.
func (e *Editor) Pure(x ast.Expr) bool {
	for _, n := range Find[ast.Expr](x) {
		switch n := n.(type) {
		case *ast.UnaryExpr:
			if n.Op == token.ARROW {
				return false
			}
		case *ast.CallExpr:
			fun := e.Info.Types[n.Fun]
			if !fun.IsType() && (!fun.IsBuiltin() || !slices.Contains([]string{"len", "cap", "min", "max"}, types.ExprString(n.Fun))) {
				return false
			}
		}
	}
	return true
}

// Reassigned reports whether a variable or a part of it is assigned after its declaration.
// Taking its address does not count.
func (e *Editor) Reassigned(v *types.Var) bool {
	return slices.ContainsFunc(e.Writes(v), func(id *ast.Ident) bool {
		_, address := e.Parent(id).(*ast.UnaryExpr)
		return !address
	})
}

// StartsEmpty reports whether a local variable or named result is declared with no value.
func (e *Editor) StartsEmpty(v *types.Var) bool {
	spec, ok := e.Parent(e.Definition(v)).(*ast.ValueSpec)
	return v.Kind() == types.ResultVar || ok && len(spec.Values) == 0 && v.Kind() == types.LocalVar
}
