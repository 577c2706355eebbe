package edit

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"strings"
)

// Type returns how to write a type at a place.
func (e *Editor) Type(at token.Pos, t types.Type) string {
	switch t := types.Default(t).(type) {
	case *types.Pointer:
		return "*" + e.Type(at, t.Elem())
	case *types.Slice:
		return "[]" + e.Type(at, t.Elem())
	case *types.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), e.Type(at, t.Elem()))
	case *types.Map:
		return "map[" + e.Type(at, t.Key()) + "]" + e.Type(at, t.Elem())
	case *types.TypeParam:
		return t.Obj().Name()
	case interface {
		Obj() *types.TypeName
		TypeArgs() *types.TypeList
	}:
		var args []string
		for arg := range t.TypeArgs().Types() {
			args = append(args, e.Type(at, arg))
		}
		if len(args) > 0 {
			return e.typeName(at, t.Obj()) + "[" + strings.Join(args, ", ") + "]"
		}
		return e.typeName(at, t.Obj())
	}
	return types.TypeString(types.Default(t), func(pkg *types.Package) string {
		if pkg == e.Pass.Pkg {
			return ""
		}
		return strings.TrimSuffix(e.Qualified(at, pkg.Path(), ""), ".")
	})
}

func (e *Editor) typeName(at token.Pos, name *types.TypeName) string {
	switch {
	case name.Pkg() == nil || e.Lookup(at, name.Name()) == name:
		return name.Name()
	case !name.Exported():
		return e.spoil()
	}
	return e.Qualified(at, name.Pkg().Path(), name.Name())
}

// Zero returns how to write the zero value of a type at a place.
func (e *Editor) Zero(at token.Pos, t types.Type) string {
	if _, ok := types.Unalias(t).(*types.TypeParam); ok {
		return "*" + e.Builtin(at, "new") + "(" + e.Type(at, t) + ")"
	}
	switch under := t.Underlying().(type) {
	case *types.Struct, *types.Array:
		return e.Type(at, t) + "{}"
	case *types.Basic:
		switch {
		case under.Info()&types.IsBoolean != 0:
			return "false"
		case under.Info()&types.IsNumeric != 0:
			return "0"
		case under.Info()&types.IsString != 0:
			return `""`
		}
	}
	return "nil"
}

// ReturnsError reports whether a function's last result is an error. The function may be nil.
func (fn *Func) ReturnsError() bool {
	if fn == nil {
		return false
	}
	results := fn.Signature.Results()
	return results.Len() > 0 && IsError(results.At(results.Len()-1).Type())
}

// ReturnError returns a statement, to go next to the node at, that returns an error from the
// function. The other results are what the function's failures agree on, or else zero.
func (e *Editor) ReturnError(at ast.Node, err string) string {
	fn := e.Func(at)
	if !fn.ReturnsError() {
		return e.spoil()
	}
	var operands []string
	for i := range fn.Signature.Results().Len() - 1 {
		operand := e.usualOnFailure(fn, i, at.Pos())
		if operand == "" {
			operand = e.Zero(at.Pos(), fn.Signature.Results().At(i).Type())
		}
		operands = append(operands, operand)
	}
	return "return " + strings.Join(append(operands, err), ", ")
}

// usualOnFailure returns the constant or named result that every plain failure gives as result i, or "".
func (e *Editor) usualOnFailure(fn *Func, i int, at token.Pos) string {
	usual, results := "", fn.Signature.Results()
	for _, ret := range Find[*ast.ReturnStmt](fn.Body) {
		if len(ret.Results) != results.Len() || !e.fails(ret) {
			continue
		}
		x := ret.Results[i]
		if e.Info.Types[x].Value == nil && e.Var(x) != results.At(i) || !e.SameAt(x, at) || usual != "" && usual != e.Text(x) {
			return ""
		}
		usual = e.Text(x)
	}
	return usual
}

func (e *Editor) fails(ret *ast.ReturnStmt) bool {
	last := ret.Results[len(ret.Results)-1]
	if name := e.CalleeName(last); name == "fmt.Errorf" || name == "errors.New" {
		return true
	}
	guard, ok := e.Parent(e.Parent(ret)).(*ast.IfStmt)
	return ok && Holds(guard.Body, ret) && types.ExprString(guard.Cond) == types.ExprString(last)+" != nil"
}

// Context returns an expression for the context at hand at a place, or "": the nearest
// variable that holds one, or else that of the request being served.
func (e *Editor) Context(at token.Pos) string {
	served := ""
	for _, v := range e.Visible(at) {
		switch name := types.Unalias(v.Type()).String(); {
		case IsContext(v.Type()):
			return v.Name()
		case name == "*net/http.Request" && v.Kind() == types.ParamVar && served == "":
			served = v.Name() + ".Context()"
		}
	}
	return served
}

// Wait returns a statement that pauses for a duration, or runs onDone if the context ends first.
func (e *Editor) Wait(at token.Pos, ctx, duration, onDone string) string {
	return fmt.Sprintf("select {\ncase <-%s.Done():\n%s\ncase <-%s(%s):\n}", ctx, onDone, e.Qualified(at, "time", "After"), duration)
}
