package backoff

import (
	"fmt"
	"go/ast"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
)

// mendLibraryPolicy gives a library's retry a growing pause with jitter, in the library's own terms.
func (x fixer) mendLibraryPolicy() bool {
	call, knobs := x.Call(), x.policy.Library
	if call == nil || !x.site.InRoot() {
		return false
	}
	if x.shape == singleRepeat && !x.raise(x.expr(knobs[catalog.Attempts].Source)) {
		return false
	}
	grows := knobs[catalog.Factor].Number > 1 && knobs[catalog.Delay].Number > 0
	mended := grows && x.policy.Jitter
	switch family := x.site.Loop.Driver.Family; {
	case mended:
	case family == catalog.Backoff4 || family == catalog.Backoff5:
		mended = x.mendCenkalti(call, family)
	case family == catalog.Sethvargo:
		mended = x.mendSethvargo(call)
	case family == catalog.Avast:
		mended = x.mendAvast(call)
	case family == catalog.Wait || family == catalog.ClientGo:
		mended = x.mendKubernetes(call, grows)
	}
	return mended && x.heedSignal()
}

// setting returns the call or literal of the given name among a driver's arguments, or nil. It
// follows local variables that serve this call alone: a policy that grows has state and cannot be shared.
func (x fixer) setting(in ast.Expr, name string) ast.Expr {
	for _, part := range edit.Find[ast.Expr](in) {
		var maker ast.Expr
		switch part := part.(type) {
		case *ast.CallExpr:
			maker = part.Fun
		case *ast.CompositeLit:
			maker = part.Type
		case *ast.Ident:
			v := x.Var(part)
			if value := x.Value(part); v != nil && value != part && len(x.Uses(v)) == 1 && x.Func(value) != nil && x.Func(value).Node == x.Func(part).Node {
				if found := x.setting(value, name); found != nil {
					return found
				}
			}
		}
		if selector, ok := maker.(*ast.SelectorExpr); ok && selector.Sel.Name == name && x.Info.Uses[selector.Sel].Pkg() != x.Pass.Pkg {
			return part
		}
	}
	return nil
}

func (x fixer) mendCenkalti(call *ast.CallExpr, family string) bool {
	library := func(member string) string { return x.Qualified(call.Pos(), x.Callee(call).Pkg().Path(), member) }
	var old ast.Node
	first, ceiling := x.Duration(call.Pos(), firstPause), x.Duration(call.Pos(), lastPause)
	if zero := x.setting(call, "ZeroBackOff"); zero != nil {
		old = x.Parent(zero)
	} else if fixed, ok := x.setting(call, "NewConstantBackOff").(*ast.CallExpr); ok && x.Pure(fixed.Args[0]) {
		if old = fixed; x.shape != missing {
			first, ceiling = x.Text(fixed.Args[0]), x.ceilingOf(fixed.Args[0])
		}
	} else {
		return false
	}
	if family == catalog.Backoff4 { // the policy that goes has no limit on time, so this one gets none
		x.Replace(old, fmt.Sprintf("%s(\n%s(%s),\n%s(%s),\n%s(0),\n)", library("NewExponentialBackOff"),
			library("WithInitialInterval"), first, library("WithMaxInterval"), ceiling, library("WithMaxElapsedTime")))
	} else {
		x.Replace(old, fmt.Sprintf("&%s{\nInitialInterval: %s,\nRandomizationFactor: %s,\nMultiplier: 2,\nMaxInterval: %s,\n}",
			library("ExponentialBackOff"), first, library("DefaultRandomizationFactor"), ceiling))
	}
	return true
}

func (x fixer) mendSethvargo(call *ast.CallExpr) bool {
	library := func(member string) string { return x.Qualified(call.Pos(), catalog.Sethvargo, member) }
	for _, name := range [...]string{"NewConstant", "NewExponential", "NewFibonacci"} {
		curve, ok := x.setting(call, name).(*ast.CallExpr)
		if !ok || !x.Pure(curve.Args[0]) {
			continue
		}
		text := x.Text(curve)
		if name == "NewConstant" {
			text = fmt.Sprintf("%s(%s, %s(%s))", library("WithCappedDuration"), x.ceilingOf(curve.Args[0]), library("NewExponential"), x.Text(curve.Args[0]))
		}
		x.Replace(curve, library("WithJitterPercent")+"(25, "+text+")")
		return true
	}
	return false
}

// mendAvast goes back to the library's default, which is a backoff with jitter.
func (x fixer) mendAvast(call *ast.CallExpr) bool {
	curve, knobs := x.setting(call, "DelayType"), x.policy.Library
	if !slices.Contains(call.Args, curve) || x.shape == missing {
		return false
	}
	if knobs[catalog.MaxDelay].Set || x.shape == noJitter {
		x.DeleteElement(call.Args, curve)
		return true
	}
	ceiling := x.Duration(call.Pos(), growthLimit*time.Duration(knobs[catalog.Delay].Number))
	if delay, ok := x.setting(call, "Delay").(*ast.CallExpr); ok {
		ceiling = x.ceilingOf(delay.Args[0])
	}
	x.Replace(curve, x.Qualified(call.Pos(), x.Callee(call).Pkg().Path(), "MaxDelay")+"("+ceiling+")")
	return true
}

// mendKubernetes fills in a wait.Backoff. Its Cap would end the retry, so only a few Steps can bound the growth.
func (x fixer) mendKubernetes(call *ast.CallExpr, grows bool) bool {
	literal, ok := x.setting(call, "Backoff").(*ast.CompositeLit)
	attempts := x.policy.Attempts
	if !ok || x.policy.Library[catalog.StopDelay].Set || attempts < 0 || x.shape == fixedInterval && attempts > fewDoublings {
		return false
	}
	if x.policy.Library[catalog.Delay].Number == 0 {
		x.setField(literal, "Duration", x.Duration(literal.Pos(), firstPause))
	}
	if !grows && attempts <= fewDoublings {
		x.setField(literal, "Factor", "2")
	}
	if !x.policy.Jitter {
		x.setField(literal, "Jitter", "0.5")
	}
	return true
}

func (x fixer) setField(literal *ast.CompositeLit, name, value string) {
	for _, element := range literal.Elts {
		if pair, ok := element.(*ast.KeyValueExpr); ok && x.Text(pair.Key) == name {
			x.Replace(pair.Value, value)
			return
		}
	}
	x.AppendElement(literal, name+": "+value)
}
