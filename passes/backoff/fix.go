package backoff

import (
	"go/ast"
	"go/token"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer mends the pause of one retry.
type fixer struct {
	siteedit.Retry
	fault
}

func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.policy.Repeat.Trace}, f}
	switch f.shape {
	case unitless:
		return x.addUnit()
	case unitTwice:
		return x.dropUnit()
	case overflows, uncapped:
		return x.capGrowth()
	case rebuilt:
		return x.hoistBackoff()
	case missing, skipped:
		if f.policy.Library == nil && f.policy.Repeat.Pause() != nil {
			return x.startAboveZero() // the pause is made, but lasts no time
		} else if f.shape == skipped {
			return x.pauseOnEveryWay()
		}
	}
	switch {
	case f.shape == singleRepeat && !x.mayRepeatMore(), f.shape == fixedInterval && f.policy.Attempts > manyAttempts:
		return false
	case f.policy.Library != nil:
		return x.mendLibraryPolicy()
	case f.shape == missing:
		return x.addPause()
	case f.shape == singleRepeat:
		return x.repeatMore()
	}
	return x.spreadPause()
}

// expr returns the expression that made a value, if it is in the file.
func (x fixer) expr(v *sim.Value) ast.Expr {
	if v == nil {
		return nil
	}
	return siteedit.Src[ast.Expr](x.Editor, v.Node)
}

// timer returns the call of time.Sleep, time.After or time.NewTimer that makes the pause, or nil.
func (x fixer) timer() *ast.CallExpr {
	if x.pause == nil {
		return nil
	}
	call := siteedit.Src[*ast.CallExpr](x.Editor, x.pause.Node)
	if channel := x.pause.Receiver; call == nil && channel != nil && channel.Root().Call != nil && channel.Root().Call.Round > 0 {
		call = siteedit.Src[*ast.CallExpr](x.Editor, channel.Root().Call.Node)
	}
	if call != nil {
		switch x.CalleeName(call) {
		case "time.Sleep", "time.After", "time.NewTimer":
			return call
		}
	}
	return nil
}

// signal returns what should cut short a pause in a loop: the context or stop channel that
// the loop watches already, or else the one at hand.
func (x fixer) signal(near ast.Node) siteedit.Signal {
	if watched := x.watched(); watched.Expr != "" {
		return watched
	}
	if used := sim.ContextIn(x.Trace.Failed.Inputs()); used != nil && !sim.LifeOf(used).Ends() {
		return siteedit.Signal{} // the work is detached on purpose
	}
	if loop, _ := x.Loop(); loop != nil {
		near = loop
	}
	return x.SignalAt(near)
}

// heedSignal makes a pause that a fix lengthens end with the context at hand, so that the
// retry is not left deaf to it for long. It reports false if that cannot be done.
func (x fixer) heedSignal() bool {
	if knobs := x.policy.Library; knobs != nil {
		call := x.Call()
		return call != nil && (knobs[catalog.Context].Set || x.ContextFor(call) == "" || x.GiveContext(x.ContextFor(call)) || x.passesContext())
	}
	sleep := x.timer()
	if sleep == nil || x.CalleeName(sleep) != "time.Sleep" || !x.site.Owns(x.pause.Node) || x.signal(sleep).Expr == "" {
		return true
	}
	stmt, ok := x.Parent(sleep).(*ast.ExprStmt)
	if !ok {
		return false
	}
	giveUp := x.GiveUp(edit.Place{Stmt: stmt}, x.signal(sleep))
	x.Interrupt(stmt, x.signal(sleep), giveUp)
	return giveUp != ""
}

// passesContext reports whether the failed call ends the retry once its own context has ended.
func (x fixer) passesContext() bool {
	return sim.ContextIn(x.Trace.Failed.Inputs()) != nil && x.site.StopsOnCancel(x.Trace.Failed)
}

// longestPause returns the longest pause that is known.
func (x fixer) longestPause() (longest time.Duration) {
	for _, pause := range x.policy.Pauses {
		longest = max(longest, pause)
	}
	return longest
}

// operand returns the text of an expression, in parentheses if a product would tear it apart.
func (x fixer) operand(of ast.Expr) string {
	if binary, ok := of.(*ast.BinaryExpr); ok && binary.Op != token.MUL {
		return "(" + x.Text(of) + ")"
	}
	return x.Text(of)
}
