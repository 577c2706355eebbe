package insidetx

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// attempt is the callback of a retry call, taken apart: statements, then the last operation.
// The rest of it only tells the retry what to make of that operation's error.
type attempt struct {
	retry    *ast.CallExpr
	callback ast.Expr
	before   []ast.Stmt
	// One of these is the operation. Both are nil if the callback is not a literal.
	value  ast.Expr
	assign *ast.AssignStmt
	// padded is set where the callback returns the operation's error behind a placeholder, as in "return nil, f()".
	padded bool
}

// callback returns the attempt of a call that does nothing but repeat it, or nil.
func (x fixer) callback() *attempt {
	a := &attempt{retry: x.Call(), callback: x.Callback()}
	if a.callback == nil || !x.onlyRetries(a) {
		return nil
	}
	sig := x.Info.TypeOf(a.callback).Underlying().(*types.Signature)
	if results, _ := x.Info.TypeOf(a.retry).(*types.Tuple); max(results.Len(), 1) != sig.Results().Len() || !x.passesContext(a, sig) {
		return nil
	}
	lit, ok := a.callback.(*ast.FuncLit)
	if !ok {
		if slices.ContainsFunc(x.Trace.Events, func(e *sim.Event) bool { return isMarker(e) && e.Node.Src != nil && x.inCallback(e, a) }) {
			return nil
		}
		return a
	}
	list := lit.Body.List
	for i, stmt := range list {
		a.before = list[:i]
		if ret, ok := stmt.(*ast.ReturnStmt); ok && len(ret.Results) == 1 && i == len(list)-1 {
			a.value = x.unmarked(ret.Results[0])
			break
		}
		if ret, ok := stmt.(*ast.ReturnStmt); ok && len(ret.Results) == 2 && i == len(list)-1 && x.Pure(ret.Results[0]) {
			a.value, a.padded = x.unmarked(ret.Results[1]), true
			break
		}
		if assign := operation(stmt); assign != nil && sig.Results().Len() == 1 && x.onlyClassifies(list[i:], assign, x.AssignedError(assign)) {
			if a.assign = assign; len(assign.Lhs) == 1 {
				a.value = assign.Rhs[0]
			}
			break
		}
	}
	if a.value == nil && a.assign == nil || slices.ContainsFunc(a.before, x.marks) {
		return nil
	}
	return a
}

// onlyRetries reports whether the call adds nothing to its callback, such as a lock or a
// transaction, that would be lost with it.
func (x fixer) onlyRetries(a *attempt) bool {
	if driver := x.site.Loop.Driver; driver != nil && (driver.Transaction || driver.Protocol == catalog.Condition) {
		return false
	}
	const inert = catalog.Pure | catalog.Observes | catalog.Pauses | catalog.Random | catalog.Clock
	if len(x.site.Successes) == 0 {
		return false
	}
	x.Trace = x.site.Successes[0]
	return !slices.ContainsFunc(x.Events(a.retry), func(e *sim.Event) bool {
		acts := e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Called && e.Callee != nil && e.Callee.Driver == nil &&
			(!e.Does.Has(inert) || e.Callee.Package == "sync" || e.Is("context.WithTimeout"))
		return acts && !x.inCallback(e, a)
	})
}

func (x fixer) inCallback(e *sim.Event, a *attempt) bool {
	fn := x.FuncOf(a.callback)
	for frame := e.Frame; frame != nil && fn != nil; frame = frame.Parent {
		if frame.Lit.Src == fn.Node {
			return true
		}
	}
	return e.Node == x.repeat.Failed.Node
}

func isMarker(e *sim.Event) bool {
	if e.Callee == nil {
		return false
	}
	_, ok := catalog.Find(catalog.Markers, e.Callee.Name)
	return ok
}

func (x fixer) marks(n ast.Stmt) bool {
	return slices.ContainsFunc(edit.Find[*ast.CallExpr](n), func(call *ast.CallExpr) bool { return x.unmarked(call) != call })
}

// passesContext reports whether the callback's parameters mean the same outside it: there is at most the caller's own context.
func (x fixer) passesContext(a *attempt, sig *types.Signature) bool {
	if sig.Params().Len() == 0 {
		return true
	}
	ctx, param := x.Context(a.retry.Pos()), sig.Params().At(0)
	_, literal := a.callback.(*ast.FuncLit)
	return sig.Params().Len() == 1 && param.Type().String() == "context.Context" &&
		slices.ContainsFunc(a.retry.Args, func(arg ast.Expr) bool { return x.Text(arg) == ctx }) &&
		(!literal || param.Name() == ctx || len(x.Uses(param)) == 0)
}

// operation returns the assignment of a call's results that a statement is or begins with, or nil.
func operation(stmt ast.Stmt) *ast.AssignStmt {
	if guard, ok := stmt.(*ast.IfStmt); ok {
		stmt = guard.Init
	}
	if assign, ok := stmt.(*ast.AssignStmt); ok && len(assign.Rhs) == 1 && len(edit.Find[*ast.CallExpr](assign)) > 0 {
		return assign
	}
	return nil
}

// onlyClassifies reports whether statements, apart from op, just return err, marked or not.
func (x fixer) onlyClassifies(stmts []ast.Stmt, op *ast.AssignStmt, err *types.Var) bool {
	if err == nil {
		return false
	}
	for _, stmt := range stmts {
		for _, n := range edit.Find[ast.Node](stmt) {
			switch n := n.(type) {
			case *ast.ReturnStmt:
				if !x.returnsAsItIs(n, err) {
					return false
				}
			case *ast.CallExpr:
				if (op == nil || !edit.Holds(op, n)) && x.unmarked(n) == n && !x.Harmless(n) {
					return false
				}
			case *ast.AssignStmt:
				if n != op && n.Tok != token.DEFINE {
					return false
				}
			case *ast.IncDecStmt, *ast.SendStmt, *ast.GoStmt, *ast.DeferStmt:
				return false
			}
		}
	}
	return true
}

func (x fixer) returnsAsItIs(ret *ast.ReturnStmt, err *types.Var) bool {
	switch {
	case len(ret.Results) == 0:
		return err.Kind() == types.ResultVar
	case x.Info.Types[ret.Results[0]].IsNil():
		return x.NilAt(edit.Place{Stmt: ret}, err) == edit.IsNil
	}
	return x.Var(x.unmarked(ret.Results[0])) == err
}

// unmarked strips a library's marker from an error, or a function that only applies one.
func (x fixer) unmarked(value ast.Expr) ast.Expr {
	call, ok := value.(*ast.CallExpr)
	if !ok || len(call.Args) != 1 || !edit.IsError(x.Info.TypeOf(call.Args[0])) {
		return value
	}
	if _, marker := x.Marks(call); marker {
		return call.Args[0]
	}
	if fn := x.FuncOf(call.Fun); fn.ReturnsError() && !edit.Holds(fn.Node, call) && fn.Signature.Results().Len() == 1 &&
		slices.ContainsFunc(edit.Find[*ast.CallExpr](fn.Body), func(inner *ast.CallExpr) bool { _, marker := x.Marks(inner); return marker }) &&
		x.onlyClassifies(fn.Body.List, nil, fn.Signature.Params().At(0)) {
		return call.Args[0]
	}
	return value
}

// returned reports whether a call is the whole of a return statement.
func (x fixer) returned(call *ast.CallExpr) bool {
	ret, ok := x.Parent(call).(*ast.ReturnStmt)
	return ok && len(ret.Results) == 1
}

// inline puts one run of the callback in the place of the retry. With tidy, the settings that only the retry used go too.
func (x fixer) inline(a *attempt, tidy bool) bool {
	var kept []ast.Node
	for _, stmt := range a.before {
		if !x.fitsOutside(stmt, a) {
			return false
		}
		kept = append(kept, stmt)
	}
	if len(a.before) > 0 {
		x.InsertBefore(x.Stmt(a.retry), x.Lines(a.before[0], a.before[len(a.before)-1]))
	}
	switch {
	case a.value != nil:
		kept = append(kept, a.value)
	case a.assign != nil:
		kept = append(kept, a.assign)
	default:
		kept = append(kept, a.callback)
	}
	if tidy {
		x.DeleteUnused([]ast.Node{a.retry}, kept, x.isSetting)
	}
	return x.replaceRetry(a)
}

// isSetting reports whether a value can go unevaluated: it is pure, or built by a retry library.
func (x fixer) isSetting(value ast.Expr) bool {
	return !slices.ContainsFunc(edit.Find[*ast.CallExpr](value), func(call *ast.CallExpr) bool {
		_, policy := catalog.Find(catalog.Policies, x.CalleeName(call))
		return !policy && !x.Harmless(call)
	})
}

// fitsOutside reports whether a statement of the callback means the same in the function around it.
func (x fixer) fitsOutside(stmt ast.Stmt, a *attempt) bool {
	outer := x.Stmt(a.retry)
	if guard, ok := outer.(*ast.IfStmt); ok && !edit.Holds(guard.Init, a.retry) {
		return false
	}
	for _, v := range x.Declared(stmt) {
		if shadowed, ok := x.Lookup(outer.Pos(), v.Name()).(*types.Var); ok && !edit.IsError(v.Type()) && x.UsedAfter(shadowed, outer) {
			return false
		}
	}
	return !slices.ContainsFunc(x.Escapes(stmt), func(escape ast.Stmt) bool {
		ret, ok := escape.(*ast.ReturnStmt)
		return !ok || len(ret.Results) == 0 || !x.returned(a.retry) && (!x.propagated(a.retry) || x.Failure(edit.Place{Stmt: ret}) == nil)
	})
}

// propagated reports whether a call's error is at once returned as it is.
func (x fixer) propagated(call *ast.CallExpr) bool {
	assign, ok := x.Parent(call).(*ast.AssignStmt)
	if !ok {
		return false
	}
	guard, _ := x.Parent(assign).(*ast.IfStmt)
	if list, i := x.Siblings(assign); i >= 0 && i+1 < len(list) {
		guard, _ = list[i+1].(*ast.IfStmt)
	}
	err := x.Text(assign.Lhs[0])
	return guard != nil && x.Text(guard.Cond) == err+" != nil" && len(guard.Body.List) == 1 && x.Text(guard.Body.List[0]) == "return "+err
}

// replaceRetry puts the last operation in the place of the retry call.
func (x fixer) replaceRetry(a *attempt) bool {
	switch outer, assigned := x.Parent(a.retry).(*ast.AssignStmt); {
	case a.padded:
		if !assigned || x.Text(outer.Lhs[0]) != "_" {
			return false
		}
		x.ReplaceRange(outer.Pos(), outer.Lhs[1].Pos(), "")
		x.Replace(a.retry, x.Text(a.value))
	case a.value != nil:
		x.Replace(a.retry, x.Text(a.value))
		x.unbox(outer, a.value)
	case a.assign == nil:
		ctx := ""
		if x.Info.TypeOf(a.callback).Underlying().(*types.Signature).Params().Len() > 0 {
			ctx = x.Context(a.retry.Pos())
		}
		x.Replace(a.retry, x.Text(a.callback)+"("+ctx+")")
	case x.returned(a.retry):
		op, ok := x.restated(a.assign, x.Stmt(a.retry))
		x.Replace(x.Stmt(a.retry), op+"\nreturn "+x.AssignedError(a.assign).Name())
		return ok
	case assigned && len(outer.Lhs) == 1:
		others := a.assign.Lhs[:len(a.assign.Lhs)-1]
		x.Insert(outer.Pos(), x.TextRange(a.assign.Pos(), a.assign.Lhs[len(others)].Pos()))
		x.Replace(a.retry, x.Text(a.assign.Rhs[0]))
		return outer.Tok == token.ASSIGN || !slices.ContainsFunc(others, func(other ast.Expr) bool { // := must not shadow them
			return x.Text(other) != "_" && (x.Var(other) == nil || x.Var(other).Parent() != x.Var(outer.Lhs[0]).Parent())
		})
	default:
		return false
	}
	return true
}

// unbox removes the type assertions on a result that the retry passed through as any.
func (x fixer) unbox(assign *ast.AssignStmt, value ast.Expr) {
	results, ok := x.Info.TypeOf(value).(*types.Tuple)
	if !ok || assign == nil || assign.Tok != token.DEFINE {
		return
	}
	for _, use := range x.Uses(x.Info.Defs[assign.Lhs[0].(*ast.Ident)]) {
		if assertion, ok := x.Parent(use).(*ast.TypeAssertExpr); ok && assertion.Type != nil && types.Identical(x.Info.TypeOf(assertion), results.At(0).Type()) {
			x.Replace(assertion, use.Name)
		}
	}
}

// restated returns an assignment as it must be written next to another statement, and whether it then hides nothing in use.
func (x fixer) restated(op *ast.AssignStmt, at ast.Stmt) (string, bool) {
	if err := x.AssignedError(op); op.Tok == token.ASSIGN && x.Lookup(at.Pos(), err.Name()) != nil {
		return x.Text(op), true
	}
	var names []string
	declares := false
	for _, target := range op.Lhs {
		names = append(names, x.Text(target))
		switch outer := x.Lookup(at.Pos(), x.Text(target)); {
		case x.Text(target) == "_":
		case op.Tok == token.ASSIGN && target != op.Lhs[len(op.Lhs)-1], outer != nil && !edit.IsError(outer.Type()):
			return "", false
		case outer == nil:
			declares = true
		}
	}
	return strings.Join(names, ", ") + map[bool]string{true: " := ", false: " = "}[declares] + x.Text(op.Rhs[0]), true
}
