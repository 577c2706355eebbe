package permanenterr

import (
	"fmt"
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// stopInLoop returns the refusal before the pause. The caller gets the error that it would
// have got after the last attempt, only sooner.
func (x fixer) stopInLoop() bool {
	if !x.MayReturn() {
		return false
	}
	failed := x.site.At(x.repeat.Failed).Src
	for _, round := range x.Rounds() {
		p := x.BeforePause(round)
		if x.repeat.Plan.Status {
			if response := x.answered(p); response != nil && p.Pos() > failed.Pos() {
				return x.stopOnStatus(p, response, x.ReturnError(p.Stmt, x.statusError(p, response)))
			}
		} else if err := x.Failure(p); err != nil && err == x.errorOf(failed) && (p.Pos() > failed.Pos() || len(x.Rounds()) == 1) {
			return x.stopAt(p, err.Name(), x.ReturnError(p.Stmt, err.Name()))
		}
	}
	return false
}

// errorOf returns the variable that is given the error of a call, or nil.
func (x fixer) errorOf(call ast.Node) *types.Var {
	for n := call; n != nil; n = x.Parent(n) {
		if assign, ok := n.(*ast.AssignStmt); ok && edit.IsError(x.Info.TypeOf(assign.Lhs[len(assign.Lhs)-1])) {
			return x.Var(assign.Lhs[len(assign.Lhs)-1])
		}
	}
	return nil
}

// answered returns the response of the failed request, if at a place it is known to have come.
func (x fixer) answered(p edit.Place) *types.Var {
	failed := x.site.At(x.repeat.Failed).Src
	assign, err := edit.Enclosing[*ast.AssignStmt](x.Editor, failed), x.errorOf(failed)
	if response := x.Response(p); assign != nil && err != nil && response != nil && x.Var(assign.Lhs[0]) == response && x.NilAt(p, err) == edit.IsNil {
		return response
	}
	return nil
}

// statusError returns the error that the loop has just made of a response, or else makes one.
func (x fixer) statusError(p edit.Place, response *types.Var) string {
	list, i := x.Siblings(p.Stmt)
	if p.After {
		i++
	}
	for _, stmt := range slices.Backward(list[:i]) {
		if assign, ok := stmt.(*ast.AssignStmt); ok && x.CalleeName(assign.Rhs[0]) == "fmt.Errorf" && x.Mentions(assign, response) {
			return x.Text(assign.Lhs[0])
		}
	}
	return fmt.Sprintf(`%s("unexpected status %%s", %s.Status)`, x.Qualified(p.Pos(), "fmt", "Errorf"), response.Name())
}

// stopInPredicate has the predicate that this call gives a library refuse first. A shared
// predicate is wrapped, not changed.
func (x fixer) stopInPredicate() bool {
	call := x.Call()
	if call == nil || !x.site.InRoot() || x.repeat.Plan.Status {
		return false
	}
	var predicate ast.Expr
	for _, inner := range edit.Find[*ast.CallExpr](call) {
		switch catalog.Versionless(x.CalleeName(inner)) {
		case catalog.Avast + ".RetryIf":
			predicate = inner.Args[0]
		case catalog.ClientGo + ".OnError":
			predicate = inner.Args[1]
		}
	}
	if lit, ok := predicate.(*ast.FuncLit); ok {
		err := x.Info.TypeOf(lit).(*types.Signature).Params().At(0).Name()
		return x.stopAt(edit.Place{Stmt: lit.Body.List[0]}, err, "return false")
	}
	if predicate == nil || !x.Pure(predicate) || slices.ContainsFunc(x.Free(predicate), func(v *types.Var) bool { return v.Name() == "err" }) {
		return false
	}
	stop := x.onRefusal(predicate.Pos(), "err", "return false")
	x.Replace(predicate, fmt.Sprintf("func(err error) bool {\n%s\nreturn %s(err)\n}", stop, x.Text(predicate)))
	return stop != ""
}

// stopInCallback returns the refusal from the callback in the form that ends the library's retry.
func (x fixer) stopInCallback() bool {
	ret, unmark := x.failingReturn(), x.site.Loop.Driver != nil && x.site.Loop.Driver.Family == catalog.Sethvargo
	marker := x.stopMarker()
	if ret == nil || marker == "" && !unmark {
		return false
	}
	p, result := edit.Place{Stmt: ret}, ret.Results[len(ret.Results)-1]
	failed := x.site.At(x.repeat.Failed).Src
	final := func(err string) string {
		if !unmark {
			err = marker + "(" + err + ")"
		}
		return x.ReturnError(ret, err)
	}
	if edit.Holds(ret, failed) {
		return !x.repeat.Plan.Status && x.nameError(ret, failed, final)
	}
	if _, marked := x.Marks(result); marked {
		result = result.(*ast.CallExpr).Args[0]
	}
	err := x.errorOf(failed)
	if x.repeat.Plan.Status {
		response := x.answered(p)
		return response != nil && x.CalleeName(result) == "fmt.Errorf" && x.stopOnStatus(p, response, final(x.Text(result)))
	}
	if err == nil || x.Lookup(ret.Pos(), err.Name()) != err || !x.Mentions(result, err) {
		return false
	}
	if x.CalleeName(result) == "fmt.Errorf" {
		return x.stopAt(p, err.Name(), final(x.Text(result)))
	}
	return x.stopAt(p, err.Name(), final(err.Name()))
}

// nameError splits "return f()" so that the error can be looked at.
func (x fixer) nameError(ret *ast.ReturnStmt, failed ast.Node, final func(string) string) bool {
	for n := failed; n != ret; n = x.Parent(n) {
		if value, ok := n.(ast.Expr); ok && edit.IsError(x.Info.TypeOf(value)) && len(ret.Results) == 1 && x.Func(value).Node == x.Func(ret).Node {
			name := "err"
			if outer := x.Lookup(ret.Pos(), name); outer != nil && x.Mentions(x.Func(ret).Node, outer) {
				name = x.Fresh(ret.Pos(), "err", "writeErr")
			}
			x.InsertBefore(ret, name+" := "+x.Text(value))
			x.Replace(value, name)
			return x.stopAt(edit.Place{Stmt: ret}, name, final(name))
		}
	}
	return false
}

// failingReturn returns the statement by which the failure leaves the root's own callback, or nil.
func (x fixer) failingReturn() *ast.ReturnStmt {
	if x.Callback() == nil || !x.site.InRoot() {
		return nil
	}
	fn := x.FuncOf(x.Callback())
	if fn == nil || !x.Private(fn.Body) {
		return nil
	}
	for _, e := range x.repeat.WayRound() {
		if ret := siteedit.Src[*ast.ReturnStmt](x.Editor, e.Node); e.Kind == sim.Returned && ret != nil && x.Func(ret).Node == fn.Node && len(ret.Results) > 0 {
			return ret
		}
	}
	return nil
}

// stopMarker returns the function that marks an error as final for the library, or "".
func (x fixer) stopMarker() string {
	driver, call := x.site.Loop.Driver, x.Call()
	if driver == nil || call == nil || x.Callee(call) == nil || x.site.Loop.Policy[catalog.Classifier].Set {
		return "" // a predicate switches the marker off
	}
	switch library := x.Callee(call).Pkg().Path(); {
	case driver.Family == catalog.Avast:
		return x.Qualified(call.Pos(), library, "Unrecoverable")
	case catalog.Versionless(library) == catalog.Versionless(catalog.Backoff4):
		return x.Qualified(call.Pos(), library, "Permanent")
	}
	return ""
}

func (x fixer) stopAt(p edit.Place, err, action string) bool {
	stop := x.onRefusal(p.Pos(), err, action)
	x.InsertAt(p, stop)
	return stop != ""
}

// stopOnStatus stops on client errors, unless the code singles out a status, which may be one that it waits for.
func (x fixer) stopOnStatus(p edit.Place, response *types.Var, action string) bool {
	for _, r := range x.site.Repeats {
		if named := r.Named(); named.Has(catalog.NotFound|catalog.Unauthorized|catalog.Conflict) && !named.Has(catalog.BadRequest) || x.test != nil {
			return false
		}
	}
	code := x.Fresh(p.Pos(), "code", "status")
	x.InsertAt(p, fmt.Sprintf("if %s := %s.StatusCode; %[1]s >= 400 && %[1]s < 500 && %[1]s != %[3]s && %[1]s != %[4]s {\n%[5]s\n}", code, response.Name(),
		x.Qualified(p.Pos(), "net/http", "StatusRequestTimeout"), x.Qualified(p.Pos(), "net/http", "StatusTooManyRequests"), action))
	return true
}
