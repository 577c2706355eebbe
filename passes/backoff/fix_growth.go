package backoff

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// ceilingFor returns the ceiling for pauses that have none.
func ceilingFor(first time.Duration) time.Duration { return max(time.Minute, 16*first) }

// capGrowth stops the growth of a pause where it meets its ceiling, so the pauses up to there
// stay as they are. A pause that has no ceiling gets one.
func (x fixer) capGrowth() bool {
	var pauses []*sim.Value
	for _, e := range x.policy.Trace.Events {
		if e.Kind == sim.Paused && e.Node == x.pause.Node && e.Time < x.pause.Time && e.Duration != nil && e.Duration.Int > 0 {
			pauses = append(pauses, e.Duration)
		}
		if b := e.Branch; b != nil && b.Free && b.X != nil && x.expr(b.X) != nil && edit.IsDuration(x.Info.TypeOf(x.expr(b.X))) {
			return false // the ceiling is a setting
		}
	}
	if len(pauses) < 3 {
		return false
	}
	// top is the first pause that need not grow further.
	top, ceiling := 1, ceilingFor(time.Duration(pauses[0].Int))
	for top+1 < len(pauses) && pauses[top+1].Int > pauses[top].Int {
		top++
	}
	levels := top+1 < len(pauses) && pauses[top+1].Int == pauses[top].Int
	if levels {
		ceiling = time.Duration(pauses[top].Int)
	} else if top = slices.IndexFunc(pauses, func(v *sim.Value) bool { return time.Duration(v.Int) >= ceiling }); top < 1 {
		return false
	}
	return x.Attempt(func() bool { return x.capExponent(pauses, top) }) || x.capProduct(pauses[1], pauses[top], ceiling, levels)
}

// exponentOf returns the exponent of the shift or power that a pause was computed with, and its value.
func (x fixer) exponentOf(pause *sim.Value) (exponent ast.Expr, value float64) {
	pause.Find(math.MaxInt, func(v *sim.Value) bool {
		if v.Kind != sim.Constant || len(v.From) == 0 {
			return false
		}
		switch made := x.expr(v).(type) {
		case *ast.BinaryExpr:
			if made.Op == token.SHL {
				exponent = made.Y
			}
		case *ast.CallExpr:
			if name := x.CalleeName(made); name == "math.Pow" || name == "math.Exp2" {
				exponent = made.Args[len(made.Args)-1]
			}
		}
		value = v.From[len(v.From)-1].Float()
		return exponent != nil
	})
	return exponent, value
}

func (x fixer) capExponent(pauses []*sim.Value, top int) bool {
	exponent, first := x.exponentOf(pauses[0])
	again, second := x.exponentOf(pauses[1])
	if exponent == nil || again != exponent || second <= first || !x.GoAtLeast("go1.21") {
		return false
	}
	// Another caller's base or ceiling would need another limit.
	if helper := x.Func(exponent); x.variesByCaller(helper.Body, x.Free(exponent)...) {
		return false
	}
	exponent = ast.Unparen(exponent)
	replaced := ast.Node(exponent)
	if power, ok := x.Parent(exponent).(*ast.BinaryExpr); ok {
		replaced = power.Y // with its parentheses
	}
	if call, ok := exponent.(*ast.CallExpr); ok && x.Info.Types[call.Fun].IsType() {
		exponent, replaced = call.Args[0], call.Args[0]
	}
	limit := strconv.Itoa(int(math.Ceil(first + float64(top)*(second-first))))
	x.Replace(replaced, x.Builtin(exponent.Pos(), "min")+"("+x.Text(exponent)+", "+limit+")")
	return true
}

// capProduct limits a variable that each round multiplies.
func (x fixer) capProduct(grown, top *sim.Value, ceiling time.Duration, levels bool) bool {
	var step *ast.AssignStmt
	grown.Find(math.MaxInt, func(v *sim.Value) bool {
		if n := siteedit.Src[ast.Node](x.Editor, v.Node); n != nil {
			if assign := edit.Enclosing[*ast.AssignStmt](x.Editor, n); x.grows(assign) {
				step = assign
			}
		}
		return step != nil
	})
	if step == nil || x.variesByCaller(step) {
		return false
	}
	limit := x.Duration(step.Pos(), ceiling)
	if levels {
		named := x.namedCeiling(top)
		if named == nil || !x.SameAt(named, step.Pos()) {
			return false
		}
		limit = x.Text(named)
	}
	return x.limitStep(step, limit)
}

// namedCeiling returns the constant expression that a pause has levelled off at, or nil.
func (x fixer) namedCeiling(top *sim.Value) ast.Expr {
	return x.expr(top.Find(math.MaxInt, func(v *sim.Value) bool {
		return v.Int == top.Int && x.expr(v) != nil && x.Info.Types[x.expr(v)].Value != nil
	}))
}

// grows reports whether a statement multiplies a duration by a constant, in place.
func (x fixer) grows(step *ast.AssignStmt) bool {
	if step == nil || len(step.Lhs) != 1 || !edit.IsDuration(x.Info.TypeOf(step.Lhs[0])) || x.Stmt(step) != step {
		return false
	}
	product, ok := step.Rhs[0].(*ast.BinaryExpr)
	return step.Tok == token.MUL_ASSIGN ||
		step.Tok == token.ASSIGN && ok && product.Op == token.MUL && slices.Contains([]string{x.Text(product.X), x.Text(product.Y)}, x.Text(step.Lhs[0]))
}

func (x fixer) limitStep(step *ast.AssignStmt, limit string) bool {
	product := x.Text(step.Rhs[0])
	if step.Tok == token.MUL_ASSIGN {
		product = x.Text(step.Lhs[0]) + " * " + x.operand(step.Rhs[0])
	}
	x.Replace(step, x.limited(step.Pos(), x.Text(step.Lhs[0]), product, limit))
	return x.Pure(step.Lhs[0])
}

// limited returns a statement that sets a variable to a value, but to no more than a limit.
func (x fixer) limited(at token.Pos, variable, value, limit string) string {
	if x.GoAtLeast("go1.21") && x.Lookup(at, "min") == types.Universe.Lookup("min") {
		return fmt.Sprintf("%s = min(%s, %s)", variable, value, limit)
	}
	return fmt.Sprintf("if %[1]s = %[2]s; %[1]s > %[3]s {\n%[1]s = %[3]s\n}", variable, value, limit)
}

// hoistBackoff moves the declaration of a growing pause, and its settings, out of the loop.
func (x fixer) hoistBackoff() bool {
	loop, body := x.Loop()
	made := x.duration
	if next := made.Call; next != nil && next.Receiver != nil {
		made = next.Receiver
	}
	if loop == nil || x.expr(made) == nil || !edit.Holds(body, x.expr(made)) {
		return false
	}
	if _, inline := x.Parent(x.expr(made)).(*ast.SelectorExpr); inline {
		return x.nameBackoff(x.expr(made), loop)
	}
	declaration := x.Stmt(x.expr(made))
	declared := x.Declared(declaration)
	if len(declared) != 1 || x.Initializer(declared[0]) != x.expr(made) || x.Lookup(loop.Pos(), declared[0].Name()) != nil {
		return false
	}
	v := declared[0]
	list, i := x.Siblings(declaration)
	end := i + 1
	for end < len(list) && x.setsField(list[end], v) {
		end++
	}
	for _, stmt := range list[i:end] {
		if !x.SameAt(stmt, loop.Pos(), v) || slices.ContainsFunc(x.Free(stmt), func(used *types.Var) bool { return used != v && x.AssignedIn(loop, used) }) {
			return false
		}
	}
	hoisted := x.Cut(declaration, list[end-1])
	if made != x.duration {
		return x.declareBackoff(hoisted, v.Name(), v.Type())
	}
	x.InsertBefore(loop, hoisted)
	return x.limitGrowing(v, body, time.Duration(made.Int)) && x.heedSignal()
}

// nameBackoff gives a variable, before the loop, to a backoff that is made where it is asked.
func (x fixer) nameBackoff(made ast.Expr, loop ast.Stmt) bool {
	name := x.Fresh(loop.Pos(), "curve", "policy")
	x.Replace(made, name)
	return len(x.Free(made)) == 0 && x.declareBackoff(name+" := "+x.Text(made), name, x.Info.TypeOf(made))
}

// declareBackoff puts the statements that make a library's backoff before the loop.
func (x fixer) declareBackoff(text, name string, t types.Type) bool {
	loop, body := x.Loop()
	if x.mayExpire(t, body) {
		// Its pause would turn negative after 15 minutes, which the loop does not look for.
		if strings.Contains(text, "MaxElapsedTime") {
			return false
		}
		text += "\n" + name + ".MaxElapsedTime = 0"
	}
	x.InsertBefore(loop, text)
	return x.heedSignal()
}

func (x fixer) setsField(stmt ast.Stmt, v *types.Var) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
		return false
	}
	field, ok := assign.Lhs[0].(*ast.SelectorExpr)
	return ok && x.Var(field.X) == v && x.Pure(assign.Rhs[0])
}

// mayExpire reports whether a library's backoff can answer Stop to a loop that never asks about it.
func (x fixer) mayExpire(t types.Type, body *ast.BlockStmt) bool {
	field, _, _ := types.LookupFieldOrMethod(t, true, nil, "MaxElapsedTime")
	return field != nil && !slices.ContainsFunc(edit.Find[*ast.SelectorExpr](body), func(s *ast.SelectorExpr) bool {
		named, ok := x.Info.Uses[s.Sel].(*types.Const)
		return ok && named.Name() == "Stop" && catalog.Versionless(named.Pkg().Path()) == catalog.Versionless(field.Pkg().Path())
	})
}

// fewDoublings is the most attempts over which a pause may double with no ceiling.
const fewDoublings = 8

// limitGrowing gives a ceiling to a variable that will now really grow, unless it has one or needs none.
func (x fixer) limitGrowing(v *types.Var, body *ast.BlockStmt, first time.Duration) bool {
	compared := slices.ContainsFunc(x.Uses(v), func(use *ast.Ident) bool {
		test, ok := x.Parent(use).(*ast.BinaryExpr)
		return ok && test.Op.Precedence() == token.LSS.Precedence()
	})
	if compared || 0 < x.policy.Attempts && x.policy.Attempts <= fewDoublings {
		return true
	}
	for _, step := range edit.Find[*ast.AssignStmt](body) {
		if x.grows(step) && x.Var(step.Lhs[0]) == v {
			return x.limitStep(step, x.Duration(step.Pos(), ceilingFor(first)))
		}
	}
	return false
}
