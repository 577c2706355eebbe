package unbounded

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// capLibrary sets a limit in the library's own way. It changes only what this call is given,
// never a policy that others may share, and the call's error already has a listener.
func (x fixer) capLibrary() bool {
	call := x.Call()
	if call == nil || x.Callee(call) == nil || x.dropped(call) {
		return false
	}
	library := x.Callee(call).Pkg().Path()
	member := func(name string) string { return x.Qualified(call.Pos(), library, name) }
	switch x.site.Loop.Driver.Family {
	case catalog.Backoff4:
		x.Replace(call.Args[1], fmt.Sprintf("%s(%s, %d)", member("WithMaxRetries"), x.Text(call.Args[1]), attemptCap-1))
	case catalog.Sethvargo:
		policy, name := x.Text(call.Args[1]), x.Callee(call).Name()
		if name != "Do" && name != "DoValue" {
			x.Replace(call.Fun, member("Do"))
			policy = member("New"+name) + "(" + policy + ")"
		}
		x.Replace(call.Args[1], fmt.Sprintf("%s(%d, %s)", member("WithMaxRetries"), attemptCap-1, policy))
	case catalog.Avast:
		return x.replaceCount(x.policy.Library[catalog.Attempts].Source) || x.replaceUntilSucceeded(member)
	case catalog.Wait:
		return x.capPoll(call, member)
	default:
		if catalog.Versionless(library) != catalog.Versionless(catalog.Backoff5) {
			return false
		}
		if !x.replaceCount(x.policy.Library[catalog.Attempts].Source) {
			x.AppendArg(call, fmt.Sprintf("%s(%d)", member("WithMaxTries"), attemptCap))
		}
	}
	return true
}

func (x fixer) replaceUntilSucceeded(member func(string) string) bool {
	for _, option := range edit.Find[*ast.CallExpr](x.Call()) {
		if catalog.Versionless(x.CalleeName(option)) == catalog.Avast+".UntilSucceeded" {
			x.Replace(option, fmt.Sprintf("%s(%d)", member("Attempts"), attemptCap))
			return true
		}
	}
	return false
}

// capPoll gives a poll a timeout that leaves room for many intervals.
func (x fixer) capPoll(call *ast.CallExpr, member func(string) string) bool {
	const timeout = 5 * time.Minute
	if delay := x.policy.Library[catalog.Delay]; !delay.Known || time.Duration(delay.Number) > timeout/attemptCap {
		return false
	}
	text := fmt.Sprintf("%d*%s", timeout/time.Minute, x.Qualified(call.Pos(), "time", "Minute"))
	name := x.Callee(call).Name()
	timed := strings.Replace(strings.Replace(name, "Infinite", "", 1), "ContextCancel", "ContextTimeout", 1)
	interval := slices.IndexFunc(call.Args, func(arg ast.Expr) bool { return x.Info.TypeOf(arg).String() != "context.Context" })
	if timed != name {
		x.Replace(call.Fun, member(timed))
		x.Insert(call.Args[interval].End(), ", "+text)
		return true
	}
	return !strings.Contains(name, "Until") && x.replaceConstant(call.Args[interval+1], text)
}

// replaceCount replaces the constant that means for ever, where the root itself writes it.
func (x fixer) replaceCount(source *sim.Value) bool {
	if source == nil || !x.site.Owns(source.Node) {
		return false
	}
	value := siteedit.Src[ast.Expr](x.Editor, source.Node)
	if value == nil || x.Info.Types[value].Value == nil {
		return false
	}
	// A constant that says "no repeats" was meant to give one attempt.
	if words := catalog.Words(x.Text(value)); x.policy.Library != nil && source.Int == 0 && slices.Contains(words, "no") &&
		(slices.Contains(words, "retries") || slices.Contains(words, "retry") || slices.Contains(words, "repeats")) && !slices.Contains(words, "limit") {
		x.Insert(value.End(), "+1")
		return true
	}
	return x.replaceConstant(value, strconv.Itoa(attemptCap))
}

func (x fixer) replaceConstant(value ast.Expr, text string) bool {
	if x.Info.Types[value].Value == nil {
		return false
	}
	x.Replace(value, text)
	x.DeleteUnused([]ast.Node{value}, nil, x.Pure)
	return true
}

// limitTests returns the comparisons of whole numbers by which a helper could end the retry.
func (x fixer) limitTests() (tests []*sim.Branch) {
	if x.Trace == nil {
		return nil
	}
	counts := func(n *ir.Node) bool {
		return n.Op == ir.Binary && n.Token().Precedence() == token.EQL.Precedence() && n.Kids[0].Type.IsInteger() &&
			n.Kids[0].Op != ir.Const && n.Kids[1].Op != ir.Const
	}
	for _, e := range x.Trace.Events {
		b := e.Branch
		if b == nil || e.Round < 1 || e.Round > 2 || b.X == nil || !b.X.Type.IsInteger() || b.X.Type.Is(ir.Duration) || x.site.Owns(e.Node) {
			continue
		}
		if b.Statement.Op == ir.Loop && b.Statement.Kids[0].Contains(counts) || b.Statement.Op == ir.If && b.Statement.Contains(counts) &&
			b.Statement.Contains(func(n *ir.Node) bool { return n.Op == ir.Return || n.Op == ir.Break }) {
			tests = append(tests, b)
		}
	}
	return tests
}

// capHelperArgument replaces the constant by which the root switches a helper's limit off.
func (x fixer) capHelperArgument() bool {
	call := x.Call()
	if call == nil || x.dropped(call) || !x.reportsGivingUp(call) {
		return false
	}
	if x.policy.Library != nil {
		return x.replaceCount(x.policy.Library[catalog.Attempts].Source)
	}
	for _, test := range x.limitTests() {
		for _, v := range []*sim.Value{test.X, test.Y} {
			if v.Known() && v.Born < x.Trace.Begin && (v.Int <= 0 || v.Int > 1<<30) && x.replaceCount(v) {
				return true
			}
		}
	}
	return false
}

func (x fixer) reportsGivingUp(call *ast.CallExpr) bool {
	sig, ok := x.Info.TypeOf(call.Fun).Underlying().(*types.Signature)
	return ok && (&edit.Func{Signature: sig}).ReturnsError()
}

// capHelperOption passes the option that sets a helper's limit: the only one in its package
// that takes a whole number and is named for attempts.
func (x fixer) capHelperOption() bool {
	call := x.Call()
	if call == nil || x.dropped(call) || !x.reportsGivingUp(call) || len(x.limitTests()) == 0 {
		return false
	}
	helper := x.Callee(call)
	if helper == nil || !helper.Signature().Variadic() {
		return false
	}
	params := helper.Signature().Params()
	option := params.At(params.Len() - 1).Type().(*types.Slice).Elem()
	var setters []string
	for _, name := range helper.Pkg().Scope().Names() {
		if fn, ok := helper.Pkg().Scope().Lookup(name).(*types.Func); ok && countWords(name) && (fn.Exported() || fn.Pkg() == x.Pass.Pkg) {
			if sig := fn.Signature(); sig.Params().Len() == 1 && isInteger(sig.Params().At(0).Type()) &&
				sig.Results().Len() == 1 && types.AssignableTo(sig.Results().At(0).Type(), option) && !x.Mentions(call, fn) {
				setters = append(setters, name)
			}
		}
	}
	if len(setters) != 1 {
		return false
	}
	x.AppendArg(call, fmt.Sprintf("%s(%d)", x.Qualified(call.Pos(), helper.Pkg().Path(), setters[0]), attemptCap))
	return true
}

// countWords reports whether a name speaks of a number of attempts.
func countWords(name string) bool {
	return catalog.WordSet{
		"attempt": true, "attempts": true, "try": true, "tries": true, "retry": true, "retries": true,
		"rounds": true, "times": true, "left": true, "remaining": true,
	}.In(name)
}
