package backoff

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
)

// unitWords gives the unit that a word in a name stands for.
var unitWords = map[string]time.Duration{
	"ms": time.Millisecond, "msec": time.Millisecond, "msecs": time.Millisecond, "milli": time.Millisecond, "millis": time.Millisecond,
	"millisecond": time.Millisecond, "milliseconds": time.Millisecond,
	"sec": time.Second, "secs": time.Second, "seconds": time.Second, "minutes": time.Minute, "mins": time.Minute,
}

const (
	// A bare number between these is a sane pause in milliseconds only.
	leastMillis, mostMillis = 100, 10_000
	// longestMeant is the longest pause that a new unit may lead to.
	longestMeant = time.Hour
)

// addUnit multiplies a pause by the unit that its name gives, or that its size leaves no doubt about.
func (x fixer) addUnit() bool {
	number := x.unscaled()
	if number == nil {
		return false
	}
	unit := x.unitOf(number)
	if unit == 0 || max(x.longestPause(), time.Duration(x.duration.Int)) > longestMeant/unit {
		return false
	}
	x.Replace(number, x.operand(number)+" * "+x.Duration(number.Pos(), unit))
	return x.heedSignal()
}

// unscaled returns the expression whose scaling scales every pause of the retry and nothing else, or nil.
func (x fixer) unscaled() ast.Expr {
	origin := x.expr(x.duration)
	if knobs := x.policy.Library; knobs != nil {
		for _, knob := range [...]catalog.Knob{catalog.Elapsed, catalog.MaxDelay, catalog.StopDelay} {
			if knobs[knob].Known && knobs[knob].Number < float64(tooShort) {
				return nil // it lacks a unit as well
			}
		}
		return x.asDuration(origin)
	}
	timer := x.timer()
	if timer == nil {
		return nil
	}
	pause := timer.Args[0]
	v := x.Var(pause)
	if v == nil || v.Kind() == types.ParamVar {
		if x.takesDuration(pause) {
			return x.asDuration(origin)
		}
		if x.variesByCaller(pause) {
			return nil
		}
		return pause
	}
	first := x.Initializer(v)
	if first == nil || !x.InFile(first) || x.takesDuration(first) || slices.ContainsFunc(x.Uses(v), x.meetsNumber) {
		return nil
	}
	return x.asDuration(first)
}

// variesByCaller reports whether a node, outside the root, uses a parameter other than the allowed ones.
func (x fixer) variesByCaller(n ast.Node, allowed ...*types.Var) bool {
	return !edit.Holds(x.site.Root.Decl, n) && slices.ContainsFunc(x.Free(n), func(v *types.Var) bool {
		first := x.Initializer(v)
		return !slices.Contains(allowed, v) && (v.Kind() == types.ParamVar || first != nil && x.variesByCaller(first, allowed...))
	})
}

// asDuration returns the expression, or the conversion around it, that is of type Duration, or nil.
func (x fixer) asDuration(number ast.Expr) ast.Expr {
	if number == nil {
		return nil
	}
	if call, ok := x.Parent(number).(*ast.CallExpr); ok && x.Info.Types[call.Fun].IsType() {
		number = call
	}
	if !edit.IsDuration(x.Info.TypeOf(number)) {
		return nil
	}
	return number
}

// takesDuration reports whether an expression names something of type Duration.
func (x fixer) takesDuration(of ast.Expr) bool {
	return slices.ContainsFunc(edit.Find[*ast.Ident](of), func(id *ast.Ident) bool {
		_, isType := x.Info.Uses[id].(*types.TypeName)
		return !isType && x.Info.Uses[id] != nil && edit.IsDuration(x.Info.Uses[id].Type())
	})
}

// meetsNumber reports whether a use of a variable compares, adds or assigns, which a new unit would upset.
func (x fixer) meetsNumber(use *ast.Ident) bool {
	switch parent := x.Parent(use).(type) {
	case *ast.AssignStmt:
		return parent.Tok != token.MUL_ASSIGN
	case *ast.CallExpr:
		fun := x.Info.Types[parent.Fun]
		return fun.IsType() || fun.IsBuiltin()
	}
	return true
}

// unitOf returns the unit that a number was meant in, or 0.
func (x fixer) unitOf(number ast.Expr) (unit time.Duration) {
	names := edit.Find[*ast.Ident](number)
	switch holder := x.Parent(number).(type) {
	case *ast.AssignStmt:
		names = append(names, edit.Find[*ast.Ident](holder.Lhs[0])...)
	case *ast.ValueSpec:
		names = append(names, holder.Names[0])
	}
	for _, id := range names {
		for _, word := range catalog.Words(id.Name) {
			if named := unitWords[word]; named != 0 && unit != 0 && named != unit {
				return 0
			} else if named != 0 {
				unit = named
			}
		}
	}
	if n := x.duration.Int; unit == 0 && leastMillis <= n && n <= mostMillis {
		return time.Millisecond
	}
	return unit
}

// dropUnit removes the unit from a product whose other factor has one already.
func (x fixer) dropUnit() bool {
	product, ok := x.expr(x.duration).(*ast.BinaryExpr)
	if !ok || x.variesByCaller(product) || x.HasComments(product.Pos(), product.End()) {
		return false
	}
	kept, unit := product.X, product.Y
	if x.IsUnit(kept) {
		kept, unit = unit, kept
	}
	// In d * 100 * time.Millisecond, the number belongs to the unit.
	if !x.IsUnit(unit) || slices.ContainsFunc(edit.Operands(kept, token.MUL), x.Spelled) {
		return false
	}
	if call, ok := kept.(*ast.CallExpr); ok && x.Info.Types[call.Fun].IsType() && edit.IsDuration(x.Info.TypeOf(call.Args[0])) {
		x.Replace(product, x.operand(call.Args[0]))
	} else {
		x.Replace(product, x.Text(kept))
	}
	return true
}
