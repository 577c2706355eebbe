package carryover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
)

// reset returns a statement that gives a place the value that it had before the retry, or "".
func reset(a *motion.Attempt, place ast.Expr, at token.Pos, mayCopy bool) string {
	v := motion.Root(a.Editor, place)
	if !a.SameAt(place, at) {
		return ""
	}
	if untouched(a, v) {
		if text := redeclared(a, v, place, at); text != "" {
			return text
		}
	}
	if !mayCopy {
		return ""
	}
	return restored(a, place)
}

// untouched reports whether a variable still has its declared value each time that the retry starts.
func untouched(a *motion.Attempt, v *types.Var) bool {
	if v.Kind() != types.LocalVar && v.Kind() != types.ResultVar {
		return false
	}
	for outer := range a.Ancestors(a.Whole) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			if !edit.Declares(outer, v) {
				return false
			}
		}
	}
	return !slices.ContainsFunc(a.Uses(v), func(id *ast.Ident) bool {
		_, returned := a.Stmt(id).(*ast.ReturnStmt)
		return id.Pos() < a.Whole.Pos() && !edit.Holds(a.Body, id) && (!returned || a.Func(id).Node != a.Func(a.Whole).Node)
	})
}

// redeclared repeats what the declaration of a variable did, or returns "" if that cannot be repeated.
func redeclared(a *motion.Attempt, v *types.Var, place ast.Expr, at token.Pos) string {
	name, t, value := a.Text(place), a.Info.TypeOf(place), a.Initializer(v)
	if value == nil && !startsZero(a, v) || value != nil && (!motion.Anew(a.Editor, value) || !a.SameAt(value, at)) {
		return ""
	}
	if a.Var(place) == nil {
		if _, field := place.(*ast.SelectorExpr); !field || value != nil && len(edit.Find[*ast.KeyValueExpr](value))+len(edit.Find[*ast.BasicLit](value)) > 0 {
			return ""
		}
		value = nil // a field of an empty struct
	}
	_, isMap := t.Underlying().(*types.Map)
	made, _ := value.(*ast.CallExpr)
	literal, _ := value.(*ast.CompositeLit)
	empty := made != nil && (isMap || len(made.Args) > 1 && a.Text(made.Args[1]) == "0") || literal != nil && len(literal.Elts) == 0
	_, isSlice := t.Underlying().(*types.Slice)
	switch {
	case isBuffer(t):
		return name + ".Reset()"
	case value == nil:
		return name + " = " + a.Zero(at, t)
	case empty && isSlice:
		return name + " = " + name + "[:0]"
	case empty && isMap && a.GoAtLeast("go1.21"):
		return a.Builtin(at, "clear") + "(" + name + ")"
	case slices.ContainsFunc(a.Free(value), func(size *types.Var) bool { return len(a.Writes(size)) > 0 }):
		return ""
	}
	return name + " = " + a.Text(value)
}

func startsZero(a *motion.Attempt, v *types.Var) bool {
	spec, ok := a.Parent(a.Definition(v)).(*ast.ValueSpec)
	return v.Kind() == types.ResultVar || ok && len(spec.Values) == 0
}

func isBuffer(t types.Type) bool {
	name := strings.TrimPrefix(t.String(), "*")
	return name == "bytes.Buffer" || name == "strings.Builder"
}

// restored keeps a copy above the retry and assigns it back. That undoes an attempt's work on
// a plain value, and its appends to a slice, but nothing that it does through a pointer or map.
func restored(a *motion.Attempt, place ast.Expr) string {
	t, v := a.Info.TypeOf(place), motion.Root(a.Editor, place)
	_, isSlice := t.Underlying().(*types.Slice)
	if !motion.IsPlain(t) && (!isSlice || !onlyAppended(a, place)) || a.Var(place) == nil && shared(a, v) ||
		a.First != a.Whole && slices.ContainsFunc(a.Uses(v), func(id *ast.Ident) bool { return a.First.End() < id.Pos() && id.Pos() < a.Whole.Pos() }) {
		return ""
	}
	name := edit.Lower(strings.TrimLeft(catalog.Last(a.Text(place)), "*"))
	copied := a.Fresh(a.First.Pos(), name+"Before")
	a.InsertBefore(a.First, copied+" := "+a.Text(place))
	return a.Text(place) + " = " + copied
}

func onlyAppended(a *motion.Attempt, place ast.Expr) bool {
	v := motion.Root(a.Editor, place)
	return !slices.ContainsFunc(a.Writes(v), func(id *ast.Ident) bool {
		assign, ok := a.Stmt(id).(*ast.AssignStmt)
		return edit.Holds(a.Body, id) && (!ok || !adds(a, assign, v) || len(edit.Find[*ast.IndexExpr](assign.Lhs[0])) > 0)
	})
}

// shared reports whether others may change an object between two attempts: it has a mutex,
// or it is the service that runs the retry. Putting the copy back would undo their work.
func shared(a *motion.Attempt, v *types.Var) bool {
	if call := a.Call(); call != nil && a.Mentions(call.Fun, v) {
		return true
	}
	named := motion.Named(v.Type())
	if named == nil {
		return false
	}
	fields, ok := named.Type().Underlying().(*types.Struct)
	return ok && slices.ContainsFunc(slices.Collect(fields.Fields()), func(field *types.Var) bool {
		return strings.HasSuffix(field.Type().String(), "Mutex")
	})
}
