package siteedit

import (
	"go/ast"
	"go/token"
	"go/types"
	"strconv"
	"time"

	"github.com/retryvet/retryvet/internal/edit"
)

// Units lists the units of package time, the largest first.
var Units = []struct {
	Name   string
	Length time.Duration
}{
	{"Hour", time.Hour}, {"Minute", time.Minute}, {"Second", time.Second},
	{"Millisecond", time.Millisecond}, {"Microsecond", time.Microsecond}, {"Nanosecond", time.Nanosecond},
}

// Duration returns how to write a positive duration at a place, in the largest unit that divides it.
func (r Retry) Duration(at token.Pos, d time.Duration) string {
	i := 0
	for d%Units[i].Length != 0 {
		i++
	}
	unit := r.Qualified(at, "time", Units[i].Name)
	if d == Units[i].Length {
		return unit
	}
	return strconv.FormatInt(int64(d/Units[i].Length), 10) + " * " + unit
}

// IsUnit reports whether an expression is one of the Units.
func (r Retry) IsUnit(x ast.Expr) bool {
	selector, ok := ast.Unparen(x).(*ast.SelectorExpr)
	if !ok {
		return false
	}
	unit, ok := r.Info.Uses[selector.Sel].(*types.Const)
	return ok && unit.Pkg().Path() == "time" && edit.IsDuration(unit.Type())
}

// Spelled reports whether an expression is made of numbers and Units alone, so that nothing else shares its value.
func (r Retry) Spelled(x ast.Expr) bool {
	switch x := ast.Unparen(x).(type) {
	case *ast.BasicLit:
		return true
	case *ast.BinaryExpr:
		return r.Spelled(x.X) && r.Spelled(x.Y)
	case *ast.CallExpr:
		return r.Info.Types[x.Fun].IsType() && r.Spelled(x.Args[0])
	}
	return r.IsUnit(x)
}

// Spelling returns the Spelled expression that gives x its value and serves nothing else: x
// itself, or the value of an unexported constant of this file that only x uses. It may be nil.
func (r Retry) Spelling(x ast.Expr) ast.Expr {
	if x == nil || r.Spelled(x) {
		return x
	}
	id, _ := ast.Unparen(x).(*ast.Ident)
	named, ok := r.Info.Uses[id].(*types.Const)
	if !ok || named.Exported() || len(r.Uses(named)) != 1 || !r.InFile(r.Definition(named)) {
		return nil
	}
	spec := r.Parent(r.Definition(named)).(*ast.ValueSpec)
	if len(spec.Names) != 1 || len(spec.Values) != 1 || !r.Spelled(spec.Values[0]) {
		return nil
	}
	return spec.Values[0]
}
