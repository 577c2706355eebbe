package deadretry

import (
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer brings one retry to life. As that makes code run twice that never did, it does so
// only where the author has said what to repeat, or a repeat can do no harm.
type fixer struct {
	siteedit.Retry
	fault
}

func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.stop}, f}
	switch f.shape {
	case hidden:
		return !x.mayDouble() && x.wrap() && (unwraps(f.test) || x.unwrap())
	case unopened:
		return !x.mayDouble() && x.unwrap()
	case neverMarked:
		return x.markRead()
	case zeroSteps:
		return x.addSteps()
	case alwaysLeaves:
		return x.goRound()
	}
	return false // only the author knows which errors can pass
}

// mayDouble reports whether the classifier would go on to repeat work whose outcome is unknown.
func (x fixer) mayDouble() bool {
	failed := x.stop.Failed
	if onlyReads(failed) || failed.Tx != nil && !failed.Does.Has(catalog.Commits) {
		return false
	}
	return slices.ContainsFunc(x.site.Repeats, func(r *site.Repeat) bool { return r.Admitted(catalog.Ambiguous) != nil }) ||
		slices.ContainsFunc(site.Between(x.stop, x.stop.FailedAt, x.stop.End), func(e *sim.Event) bool {
			return e.Branch != nil && e.Branch.Test != nil && len(x.site.Repeats) == 0 && site.Classes(e.Branch.Test).Has(catalog.Ambiguous)
		})
}

func onlyReads(call *sim.Event) bool {
	return call.Does.Has(catalog.Loads|catalog.Opens) && !call.Does.Has(catalog.Saves|catalog.Sends|catalog.Streams|catalog.Begins) && !call.SQL.Writes()
}

// wrap turns the verb that prints the failure into %w, which prints the same.
func (x fixer) wrap() bool {
	call := siteedit.Src[*ast.CallExpr](x.Editor, x.culprit.Call.Node)
	if call == nil || call.Ellipsis.IsValid() {
		return false
	}
	format, ok := call.Args[0].(*ast.BasicLit)
	// A second %w needs Go 1.20, and a raw string's value lacks its carriage returns.
	if !ok || strings.Contains(format.Value, "%w") && !x.GoAtLeast("go1.20") || strings.Contains(format.Value, "\n") {
		return false
	}
	verbs, wrapped := plainVerbs(format.Value), 0
	if len(verbs) != len(call.Args)-1 {
		return false
	}
	for i, arg := range call.Args[1:] {
		err := x.errorIn(arg)
		if err == nil || format.Value[verbs[i]] == 'w' {
			continue
		}
		if verb := format.Value[verbs[i]-1 : verbs[i]+1]; verb != "%v" && verb != "%s" {
			return false
		}
		x.ReplaceRange(format.Pos()+token.Pos(verbs[i]), format.Pos()+token.Pos(verbs[i]+1), "w")
		if wrapped++; err != arg {
			x.Replace(arg, x.Text(err))
		}
	}
	return wrapped == 1
}

// plainVerbs returns the offsets of a format's verbs, or none if one picks its own operands.
func plainVerbs(format string) (offsets []int) {
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		i += 1 + strings.IndexFunc(format[i+1:], func(r rune) bool { return !strings.ContainsRune("+-# 0123456789.", r) })
		switch format[i] {
		case '[', '*':
			return nil
		case '%':
		default:
			offsets = append(offsets, i)
		}
	}
	return offsets
}

// errorIn returns err for the operands err and err.Error(), or nil.
func (x fixer) errorIn(operand ast.Expr) ast.Expr {
	if call, ok := operand.(*ast.CallExpr); ok && x.CalleeName(call) == "(error).Error" {
		operand = call.Fun.(*ast.SelectorExpr).X
	}
	if !edit.IsError(x.Info.TypeOf(operand)) {
		return nil
	}
	return operand
}

// unwrap turns a comparison with a sentinel into errors.Is, which accepts all that it did.
func (x fixer) unwrap() bool {
	test := siteedit.Src[*ast.BinaryExpr](x.Editor, x.test.Node)
	if test == nil || !x.test.Branch.Test.Sentinel {
		return false
	}
	err, sentinel, not := test.X, test.Y, ""
	if len(x.Free(err)) == 0 {
		err, sentinel = sentinel, err
	}
	if test.Op == token.NEQ {
		not = "!"
	}
	x.Replace(test, not+x.Qualified(test.Pos(), "errors", "Is")+"("+x.Text(err)+", "+x.Text(sentinel)+")")
	return true
}

// markRead marks the error of a callback whose one operation only reads, under a policy that ends.
func (x fixer) markRead() bool {
	callback, ok := x.Callback().(*ast.FuncLit)
	if !ok || x.site.Loop.Driver.Family != catalog.Sethvargo || !x.site.Policy().Bounded() || !x.onlyReadFails() {
		return false
	}
	failed := x.site.At(x.stop.Failed).Src
	for _, e := range site.Between(x.stop, x.stop.Failed.Time, x.stop.End) {
		ret := siteedit.Src[*ast.ReturnStmt](x.Editor, e.Node)
		if e.Kind != sim.Returned || ret == nil || e.Frame.Lit.Src != callback || len(ret.Results) != x.Func(failed).Signature.Results().Len() {
			continue
		}
		// The marker leaves nil as it is.
		err := ret.Results[len(ret.Results)-1]
		x.Replace(err, x.Qualified(err.Pos(), catalog.Sethvargo, "RetryableError")+"("+x.Text(err)+")")
		return true
	}
	return false
}

// onlyReadFails reports whether a single read is all that an attempt does remotely. A query
// for one row is left out, as a missing row would be asked for again.
func (x fixer) onlyReadFails() bool {
	failed := x.stop.Failed
	return onlyReads(failed) && failed.Tx == nil && failed.SQL.Kind == 0 && !failed.Does.Has(catalog.HTTP|catalog.Carries) &&
		!slices.ContainsFunc(x.site.Successes, func(run *sim.Trace) bool {
			return slices.ContainsFunc(run.Events, func(e *sim.Event) bool {
				return e.Round > 0 && e.IsOperation() && e.Key != failed.Key && !e.Does.Has(catalog.Closes)
			})
		})
}

// usualSteps is the number of attempts in Kubernetes' own DefaultRetry.
const usualSteps = "5"

// addSteps fills in a wait.Backoff that forgot its Steps. A zero that is written out may have meant for ever.
func (x fixer) addSteps() bool {
	if x.culprit == nil || x.culprit.Node.Op != ir.Composite {
		return false
	}
	literal := siteedit.Src[*ast.CompositeLit](x.Editor, x.culprit.Node)
	if literal == nil || len(literal.Elts) == 0 {
		return false
	}
	x.AppendElement(literal, "Steps: "+usualSteps)
	return true
}

// goRound adds the continue that a failure's branch lacks after its pause.
func (x fixer) goRound() bool {
	loop, body := x.Loop()
	if loop == nil || !onlyReads(x.stop.Failed) {
		return false
	}
	assign := x.Assignment(x.site.At(x.stop.Failed).Src)
	check, err := x.ErrorCheck(assign), x.AssignedError(assign)
	if check == nil || x.Parent(check) != body || len(check.Body.List) == 0 || len(x.Escapes(check.Body.List...)) > 0 {
		return false
	}
	// The code after the loop must be ready for attempts that have run out.
	last := check.Body.List[len(check.Body.List)-1]
	x.InsertAfter(last, "continue")
	return x.Pauses(last) && err.Pos() < loop.Pos() && x.UsedAfter(err, loop)
}
