package unbounded

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"unicode"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// recursion returns the function that calls itself and that call, or nil.
func (x fixer) recursion() (*ast.FuncDecl, *ast.CallExpr) {
	if x.site.Loop.Node.Op != ir.Lit || x.Trace == nil {
		return nil, nil
	}
	decl := siteedit.Src[*ast.FuncDecl](x.Editor, x.site.Loop.Node)
	if decl == nil {
		return nil, nil
	}
	calls := slices.DeleteFunc(edit.Find[*ast.CallExpr](decl.Body), func(call *ast.CallExpr) bool {
		callee := x.FuncOf(call.Fun)
		return callee == nil || callee.Node != decl
	})
	if again := x.Trace.Loops[0].Again; len(calls) > 1 && again != nil {
		calls = slices.DeleteFunc(calls, func(call *ast.CallExpr) bool { return call != again.Src })
	}
	if len(calls) != 1 || calls[0].Ellipsis.IsValid() || !x.errorHeard(calls[0]) {
		return nil, nil
	}
	return decl, calls[0]
}

// exitBefore returns the place before a recursive call where the function can give up.
func (x fixer) exitBefore(call *ast.CallExpr) exit {
	p := x.BeforePause(edit.Place{Stmt: x.Stmt(call)})
	return exit{Place: p, err: x.Failure(p)}
}

// countRecursion steps the count that a recursive call passes on unchanged, as the function's
// other calls do, and tests it if the function does not.
func (x fixer) countRecursion() bool {
	decl, call := x.recursion()
	if call == nil {
		return false
	}
	params := x.Func(call).Signature.Params()
	for i, arg := range call.Args {
		count := x.Var(arg)
		if i >= params.Len() || count != params.At(i) || !isInteger(count.Type()) || len(x.Writes(count)) > 0 {
			continue
		}
		step, tested := x.stepElsewhere(decl, count), x.testedBefore(call, count)
		if step == "" && tested != nil {
			step = x.stepTowardsExit(tested, count)
		}
		switch {
		case step == "", tested == nil && step != "-1":
			continue
		case tested == nil:
			x.giveUp(x.exitBefore(call), count.Name()+" <= 1", "")
		}
		x.Insert(arg.End(), step)
		return true
	}
	return false
}

// stepElsewhere returns "+1" or "-1" if the function passes that on in another call of the recursion.
func (x fixer) stepElsewhere(decl *ast.FuncDecl, count *types.Var) string {
	for _, sum := range edit.Find[*ast.BinaryExpr](decl.Body) {
		if call, ok := x.Parent(sum).(*ast.CallExpr); ok && x.Var(sum.X) == count && x.Text(sum.Y) == "1" && (sum.Op == token.ADD || sum.Op == token.SUB) {
			if callee := x.FuncOf(call.Fun); callee != nil && x.Mentions(callee.Body, x.Info.Defs[decl.Name]) {
				return sum.Op.String() + "1"
			}
		}
	}
	return ""
}

// testedBefore returns the comparison of count that a call has to get past, or nil.
func (x fixer) testedBefore(call *ast.CallExpr, count *types.Var) *ast.BinaryExpr {
	for _, guard := range edit.Find[*ast.IfStmt](x.Func(call).Body) {
		if guard.Pos() > call.Pos() || !edit.Holds(guard, call) && (!x.Leaves(guard.Body) || !edit.Holds(x.Parent(guard), call)) {
			continue
		}
		for _, test := range edit.Find[*ast.BinaryExpr](guard.Cond) {
			if x.Var(test.X) == count && test.Op.Precedence() == token.EQL.Precedence() {
				return test
			}
		}
	}
	return nil
}

// stepTowardsExit tells a count of what is left, which is held against zero, from a count of attempts.
func (x fixer) stepTowardsExit(test *ast.BinaryExpr, count *types.Var) string {
	if test != x.stuckTest() && !countWords(count.Name()) {
		return ""
	}
	if limit := x.Text(test.Y); limit == "0" || limit == "1" {
		return "-1"
	}
	return "+1"
}

// capRecursion moves the body to a new function that counts, and leaves the signature alone.
// The new name derives from the old, so a fix in another file does not choose the same.
func (x fixer) capRecursion() bool {
	decl, call := x.recursion()
	if call == nil || !x.site.InRoot() || x.promisesForever(call) {
		return false
	}
	sig := x.Func(call).Signature
	name := string(unicode.ToLower([]rune(decl.Name.Name)[0])) + string([]rune(decl.Name.Name)[1:]) + "Attempt"
	arguments, ok := forwarded(sig)
	if !ok || x.taken(sig, name) || len(slices.DeleteFunc(x.Uses(x.Info.Defs[decl.Name]), func(id *ast.Ident) bool { return !edit.Holds(decl, id) })) > 1 ||
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return isInteger(x.Info.TypeOf(arg)) && countWords(x.Text(arg)) }) {
		return false
	}
	callee, receiver := call.Fun, ""
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		callee, receiver = selector.Sel, sig.Recv().Name()+"."
	}
	attempt, limit := x.Fresh(call.Pos(), "attempt", "try"), x.Fresh(call.Pos(), "maxAttempts", "attemptLimit")
	header := x.Capture(decl.Pos(), decl.Body.Lbrace, func() {
		x.Replace(decl.Name, name)
		if params := decl.Type.Params.List; len(params) > 0 {
			x.Insert(params[len(params)-1].End(), ", "+attempt+" int")
		} else {
			x.Insert(decl.Type.Params.Closing, attempt+" int")
		}
	})
	x.Insert(decl.Body.Lbrace, fmt.Sprintf("{\nreturn %s%s(%s)\n}\n\n%s", receiver, name, strings.Join(append(arguments, "1"), ", "), header))
	attempts := attemptCap
	if !x.Pauses(decl.Body) {
		attempts = quickAttemptCap
	}
	x.Prepend(decl.Body, fmt.Sprintf("const %s = %d", limit, attempts))
	x.giveUp(x.exitBefore(call), attempt+" >= "+limit, limit)
	x.Replace(callee, name)
	x.AppendArg(call, attempt+"+1")
	return true
}

// quickAttemptCap is the limit for a recursion that does not wait, as after signing in again.
const quickAttemptCap = 3

// forwarded returns the names of a function's parameters, if it can pass them all on.
func forwarded(sig *types.Signature) (names []string, ok bool) {
	for param := range sig.Params().Variables() {
		names = append(names, param.Name())
	}
	return names, !sig.Variadic() && sig.TypeParams().Len() == 0 && !slices.Contains(names, "") && !slices.Contains(names, "_")
}

func (x fixer) taken(sig *types.Signature, name string) bool {
	if sig.Recv() == nil {
		return x.Pass.Pkg.Scope().Lookup(name) != nil
	}
	member, _, _ := types.LookupFieldOrMethod(sig.Recv().Type(), true, x.Pass.Pkg, name)
	return member != nil
}
