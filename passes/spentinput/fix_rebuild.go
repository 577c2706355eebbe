package spentinput

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// overData are the functions that make a reader which starts anew on the same data.
var overData = []string{"bytes.NewReader", "bytes.NewBuffer", "bytes.NewBufferString", "strings.NewReader", "io.NewSectionReader"}

// carriers returns the variables from before the retry through which the attempt gets the input.
func (x fixer) carriers() (carriers []*types.Var) {
	for frame := x.use.Frame; frame != nil; frame = frame.Parent {
		if frame.Func != x.site.Root {
			continue
		}
		frame.Lit.Walk(func(n *ir.Node) bool {
			id, isVar := n.Src.(*ast.Ident)
			if !isVar || n.Op != ir.Var || !x.inAttempt(id) {
				return true
			}
			v, value := x.Var(id), frame.Variable(n, x.use.Time)
			if v != nil && value != nil && !x.inAttempt(x.Definition(v)) && !slices.Contains(carriers, v) && x.carries(value) {
				carriers = append(carriers, v)
			}
			return true
		})
		break
	}
	return carriers
}

// inAttempt takes the spending call for the attempt where the retry repeats no block.
func (x fixer) inAttempt(n ast.Node) bool {
	if x.Body == nil {
		return edit.Holds(x.at, n)
	}
	return edit.Holds(x.Body, n)
}

func (x fixer) carries(value *sim.Value) bool {
	return !value.Type.IsScalar() && !value.Type.Is(ir.Error) && value.Type.Name != ir.HTTPResponse && x.repeat.Outer(value) &&
		(x.input.Within(value) || site.Holds([]*sim.Value{value}, x.use.Time, x.input))
}

// carrier returns the only one of the carriers, or nil.
func (x fixer) carrier() *types.Var {
	if carriers := x.carriers(); len(carriers) == 1 {
		return carriers[0]
	}
	return nil
}

// firstStepWith returns the attempt's first statement that mentions a variable.
func (x fixer) firstStepWith(v *types.Var) ast.Stmt {
	return x.Body.List[slices.IndexFunc(x.Body.List, func(stmt ast.Stmt) bool { return x.Mentions(stmt, v) })]
}

// repeatable reports whether an expression, evaluated again in the attempt, gives a new reader over
// the same data. Around its constructors it may use no variable with state, such as a hash.
func (x fixer) repeatable(value ast.Expr, step ast.Stmt) bool {
	var sources []ast.Node
	for _, call := range edit.Find[*ast.CallExpr](value) {
		if slices.Contains(overData, x.CalleeName(call)) {
			sources = append(sources, call)
		}
	}
	keepsState := slices.ContainsFunc(edit.Find[*ast.Ident](value), func(id *ast.Ident) bool {
		v := x.Var(id)
		if v == nil || v.IsField() || slices.ContainsFunc(sources, func(source ast.Node) bool { return edit.Holds(source, id) }) {
			return false
		}
		_, basic := v.Type().Underlying().(*types.Basic)
		return !basic
	})
	return len(sources) > 0 && !keepsState && x.Incidental(&ast.ExprStmt{X: value}) && x.SameAt(value, step.Pos()) && x.unchanged(value)
}

// unchanged reports whether nothing between an expression and the end of the retry may change its data.
func (x fixer) unchanged(value ast.Expr) bool {
	return x.Steady(value, value.End()) && !slices.ContainsFunc(x.Free(value), func(v *types.Var) bool {
		return edit.HasMethod(v.Type(), "Reset") && slices.ContainsFunc(x.Uses(v), func(id *ast.Ident) bool { return value.End() < id.Pos() && id.Pos() < x.End.End() })
	})
}

// rebuild makes the reader in each attempt. Code that uses it after success keeps the variable.
func (x fixer) rebuild() bool {
	reader := x.carrier()
	value := x.Initializer(reader)
	if value == nil || !edit.HasMethod(reader.Type(), "Read") || len(x.Writes(reader)) > 0 {
		return false
	}
	decl, step := x.Stmt(value), x.firstStepWith(reader)
	uses := x.Uses(reader)
	if x.Parent(decl) != x.Parent(x.Stmt(x.Start)) || len(x.Declared(decl)) != 1 || !x.repeatable(value, step) || uses[0].Pos() < x.Body.Pos() {
		return false
	}
	if uses[len(uses)-1].Pos() < x.Body.End() {
		x.InsertBefore(step, x.Cut(decl, decl))
		return true
	}
	// A failed retry may have made no attempt, and the variable would be nil.
	handler := x.OnFailure()
	if handler == nil || slices.ContainsFunc(uses, func(id *ast.Ident) bool { return x.Body.End() < id.Pos() && id.Pos() < handler.End() }) ||
		len(x.Escapes(x.Body.List[:slices.Index(x.Body.List, step)]...)) > 0 {
		return false
	}
	x.Replace(decl, "var "+reader.Name()+" "+x.Type(decl.Pos(), reader.Type()))
	x.InsertBefore(step, reader.Name()+" = "+x.Text(value))
	return true
}

// rebuildField sets, in each attempt, the reader of a struct of arguments that only the attempt uses.
func (x fixer) rebuildField() bool {
	args := x.carrier()
	value := x.Initializer(args)
	if address, ok := value.(*ast.UnaryExpr); ok && address.Op == token.AND {
		value = address.X
	}
	literal, ok := value.(*ast.CompositeLit)
	if !ok || edit.HasMethod(args.Type(), "Read") || slices.ContainsFunc(x.Uses(args), func(id *ast.Ident) bool { return !x.inAttempt(id) }) {
		return false
	}
	step := x.firstStepWith(args)
	for _, element := range literal.Elts {
		if field, ok := element.(*ast.KeyValueExpr); ok && edit.Holds(field, x.input.Node.Src) && x.repeatable(field.Value, step) {
			pos, end := x.Extent(field, field)
			x.DeleteElement(literal.Elts, field)
			x.InsertBefore(step, args.Name()+"."+x.Text(field.Key)+" = "+x.Text(field.Value))
			return !x.HasComments(pos, end)
		}
	}
	return false
}

// viewBuffer hands each attempt a reader over a buffer's bytes, in place of the buffer.
// Later code could rely on its being drained.
func (x fixer) viewBuffer() bool {
	buffer := x.carrier()
	if buffer == nil || strings.TrimPrefix(buffer.Type().String(), "*") != "bytes.Buffer" || x.UsedAfter(buffer, x.End) {
		return false
	}
	var given []ast.Expr
	for _, id := range x.Uses(buffer) {
		switch parent := x.Parent(id).(type) {
		case *ast.SelectorExpr:
			if x.inAttempt(id) && parent.Sel.Name != "Len" {
				return false
			}
		case *ast.UnaryExpr:
			given = append(given, parent)
		default:
			given = append(given, id)
		}
	}
	given = slices.DeleteFunc(given, func(arg ast.Expr) bool { return !x.inAttempt(arg) })
	if len(given) != 1 {
		return false
	}
	x.Replace(given[0], x.Qualified(given[0].Pos(), "bytes", "NewReader")+"("+buffer.Name()+".Bytes())")
	return true
}
