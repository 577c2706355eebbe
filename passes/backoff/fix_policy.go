package backoff

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

const (
	// growthLimit is how many times its first length a pause that was fixed may reach.
	growthLimit = 8
	// severalAttempts takes the place of two.
	severalAttempts = 4
	// manyAttempts at a fixed interval spell out a time limit, which a backoff would multiply.
	manyAttempts = 10
)

// jittered returns an expression for a pause with up to half as much again added at random.
// If no source of randomness can be named, it returns the pause as it is.
func (x fixer) jittered(at token.Pos, pause string, positive bool) string {
	pkg := "math/rand"
	if slices.ContainsFunc(x.Pass.Files, func(file *ast.File) bool { return imports(file, pkg+"/v2") && (file == x.File || !x.InTest(file)) }) && !imports(x.File, pkg) {
		pkg += "/v2"
	}
	var jittered string
	named := x.Attempt(func() bool {
		random, duration := x.Qualified(at, pkg, ""), x.Qualified(at, "time", "Duration")
		switch {
		case !positive: // the others panic on zero
			jittered = fmt.Sprintf("%s + %s(%sFloat64()*float64(%[1]s/2))", pause, duration, random)
		case pkg == "math/rand":
			jittered = fmt.Sprintf("%s + %s(%sInt63n(int64(%[1]s/2)))", pause, duration, random)
		default:
			jittered = fmt.Sprintf("%s + %sN(%[1]s/2)", pause, random)
		}
		return true
	})
	if !named {
		return pause
	}
	return jittered
}

func imports(file *ast.File, path string) bool {
	return slices.ContainsFunc(file.Imports, func(spec *ast.ImportSpec) bool { return spec.Path.Value == strconv.Quote(path) })
}

// ceilingOf returns how to write the ceiling of a pause that was fixed at first.
func (x fixer) ceilingOf(first ast.Expr) string {
	if length, ok := x.constant(first); ok && length > 0 && x.Spelled(first) {
		return x.Duration(first.Pos(), growthLimit*time.Duration(length))
	}
	return strconv.Itoa(growthLimit) + " * " + x.operand(first)
}

func (x fixer) constant(of ast.Expr) (int64, bool) {
	if value := x.Info.Types[of].Value; value != nil {
		return constant.Int64Val(constant.ToInt(value))
	}
	return 0, false
}

// spreadPause adds jitter to a loop's pause, and makes a fixed one double up to a ceiling.
func (x fixer) spreadPause() bool {
	loop, body := x.Loop()
	timer := x.timer()
	if loop == nil || timer == nil || !edit.Holds(body, timer) || !x.Pure(timer.Args[0]) {
		return false
	}
	pause, at := timer.Args[0], timer.Pos()
	if x.shape == noJitter {
		if x.Var(pause) != nil {
			jittered := x.jittered(at, x.Text(pause), false)
			x.Replace(pause, jittered)
			return jittered != x.Text(pause)
		}
		delay := x.Fresh(at, "delay", "pause")
		jittered := x.jittered(at, delay, false)
		x.InsertBefore(x.Stmt(timer), delay+" := "+x.Text(pause))
		x.Replace(pause, jittered)
		return jittered != delay && x.SameAt(pause, x.Stmt(timer).Pos())
	}
	if !x.SameAt(pause, loop.Pos()) || slices.ContainsFunc(x.Free(pause), func(v *types.Var) bool { return x.AssignedIn(loop, v) }) || x.usedElsewhere(body, pause) {
		return false
	}
	delay := x.Fresh(at, "delay", "pause")
	x.InsertBefore(loop, delay+" := "+x.Text(pause))
	return x.backOff(timer, delay)
}

// backOff has a timer wait for a variable, with jitter, which then doubles.
func (x fixer) backOff(timer *ast.CallExpr, delay string) bool {
	pause := timer.Args[0]
	length, _ := x.constant(pause)
	jittered := x.jittered(pause.Pos(), delay, length > 1)
	x.Replace(pause, jittered)
	ok := x.heedSignal()
	x.InsertAfter(x.Stmt(timer), x.limited(pause.Pos(), delay, "2*"+delay, x.ceilingOf(pause)))
	// A select that goes round from within its case would skip the doubling.
	return ok && jittered != delay && len(edit.Find[*ast.BranchStmt](x.Stmt(timer))) == 0
}

// usedElsewhere reports whether the loop uses a pause's length elsewhere, which would no longer be true.
func (x fixer) usedElsewhere(body *ast.BlockStmt, pause ast.Expr) bool {
	return !x.Spelled(pause) && slices.ContainsFunc(edit.Find[ast.Expr](body), func(other ast.Expr) bool {
		return other != pause && x.Text(other) == x.Text(pause)
	})
}

// mayRepeatMore reports whether further attempts are as harmless as the second. They are not
// if a write may have taken effect, or if the way round repairs something, such as a credential.
func (x fixer) mayRepeatMore() bool {
	return !slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool {
		does := r.Failed.Does
		return does.Has(catalog.Saves|catalog.Sends|catalog.Commits) && !does.Has(catalog.Idempotent) && r.Admitted(catalog.Ambiguous) != nil ||
			slices.ContainsFunc(site.Between(r.Trace, r.FailedAt, r.End), func(e *sim.Event) bool {
				return e.Round == 1 && e.IsOperation() && !e.Does.Has(catalog.Closes|catalog.RollsBack) ||
					e.Round == 2 && e.IsOperation() && r.Again != nil && e.Time < r.Again.Time && !slices.ContainsFunc(r.Done(), func(first *sim.Event) bool { return first.Key == e.Key })
			})
	})
}

// repeatMore turns a single repeat into several with a backoff.
func (x fixer) repeatMore() bool {
	if x.site.Form() == "second try" {
		return x.loopSecondTry()
	}
	loop, body := x.Loop()
	var bound ast.Expr
	switch loop := loop.(type) {
	case *ast.RangeStmt:
		bound = loop.X
	case *ast.ForStmt:
		if test, ok := loop.Cond.(*ast.BinaryExpr); ok && (test.Op == token.LSS || test.Op == token.LEQ) {
			bound = test.Y
			if slices.ContainsFunc(edit.Find[*ast.BinaryExpr](body), func(other *ast.BinaryExpr) bool { return x.Var(other.X) != nil && x.Var(other.X) == x.Var(test.X) }) {
				return false // the body knows which attempt is the last
			}
		}
	}
	if !x.raise(bound) {
		return false
	}
	if x.pause == nil {
		return x.addBackoff(loop, body)
	}
	return x.spreadPause()
}

// raise changes a count that allows two attempts into one that allows several.
func (x fixer) raise(count ast.Expr) bool {
	if count = x.Spelling(count); count == nil {
		return false
	}
	n, ok := x.constant(count)
	x.Replace(count, strconv.FormatInt(n+severalAttempts-2, 10))
	return ok
}

// loopSecondTry turns "if failed { err = try() }" into a loop on the same condition.
func (x fixer) loopSecondTry() bool {
	again := siteedit.Src[*ast.CallExpr](x.Editor, x.site.Anchor())
	assign, ok := x.Parent(again).(*ast.AssignStmt)
	if again == nil || !ok || assign.Tok != token.ASSIGN || x.Trace.Plan.Status {
		return false
	}
	guard, ok := x.Parent(x.Parent(assign)).(*ast.IfStmt)
	err := x.Var(assign.Lhs[len(assign.Lhs)-1])
	if !ok || guard.Init != nil || guard.Else != nil || x.Stmt(guard) != guard || guard.Body.List[len(guard.Body.List)-1] != assign ||
		err == nil || x.NilAt(edit.Place{Stmt: assign}, err) != edit.NotNil || !x.Mentions(guard.Cond, err) || len(edit.Find[*ast.BranchStmt](guard)) > 0 {
		return false
	}
	attempt, delay := x.Fresh(guard.Pos(), "attempt", "try"), x.Fresh(guard.Pos(), "delay", "pause")
	condition := x.Text(guard.Cond)
	if len(edit.Operands(guard.Cond, token.LOR)) > 1 {
		condition = "(" + condition + ")"
	}
	timer, first := x.timer(), x.Duration(guard.Pos(), firstPause)
	if timer != nil {
		first = x.Text(timer.Args[0])
	}
	x.InsertBefore(guard, delay+" := "+first)
	x.ReplaceRange(guard.Pos(), guard.Cond.End(), fmt.Sprintf("for %[1]s := 1; %[2]s && %[1]s < %[3]d; %[1]s++", attempt, condition, severalAttempts))
	if x.pause != nil {
		return timer != nil && edit.Holds(guard.Body, timer) && x.Pure(timer.Args[0]) && x.SameAt(timer.Args[0], guard.Pos()) && x.backOff(timer, delay)
	}
	wait := x.Wait(edit.Place{Stmt: assign}, x.signal(guard), x.jittered(guard.Pos(), delay, true))
	x.InsertBefore(assign, wait+"\n"+x.limited(guard.Pos(), delay, "2*"+delay, x.Duration(guard.Pos(), lastPause)))
	return wait != ""
}
