package siteedit

import (
	"go/ast"
	"go/types"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
)

// GiveContext makes a library's retry end with a context, in the library's own way.
// It reports false if the library has none, or if that way is not safe here.
func (r Retry) GiveContext(ctx string) bool {
	call, driver := r.Call(), r.Site.Loop.Driver
	if call == nil || driver == nil || !r.Site.InRoot() || r.Callee(call) == nil {
		return false
	}
	callee := r.Callee(call)
	library := func(member string) string { return r.Qualified(call.Pos(), callee.Pkg().Path(), member) }
	switch {
	case driver.Family == catalog.Backoff4 && len(call.Args) > 1:
		r.Insert(call.Args[1].Pos(), library("WithContext")+"(")
		r.Insert(call.Args[1].End(), ", "+ctx+")")
		return true
	case r.discarded(call):
		// The others make no attempt once the context has ended, which would pass for success.
		return false
	case driver.Family == catalog.Avast && callee.Signature().Recv() == nil:
		r.AppendArg(call, library("Context")+"("+ctx+")")
		return true
	}
	return r.callVariant(call, ctx)
}

// discarded reports whether nothing takes the error of a call.
func (r Retry) discarded(call *ast.CallExpr) bool {
	_, bare := r.Parent(call).(*ast.ExprStmt)
	assign := r.Assignment(call)
	return bare || assign != nil && r.Text(assign.Lhs[len(assign.Lhs)-1]) == "_"
}

// callVariant switches to the form of a driver that takes a context first, and does the same otherwise.
func (r Retry) callVariant(call *ast.CallExpr, ctx string) bool {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return false
	}
	callee := r.Callee(call)
	for _, suffix := range [...]string{"WithContext", "Context", "Ctx"} {
		variant := callee.Pkg().Scope().Lookup(callee.Name() + suffix)
		if receiver := callee.Signature().Recv(); receiver != nil {
			variant, _, _ = types.LookupFieldOrMethod(receiver.Type(), true, callee.Pkg(), callee.Name()+suffix)
		}
		fn, ok := variant.(*types.Func)
		if !ok || fn.Signature().Params().Len() != len(call.Args)+1 {
			continue
		}
		r.Replace(selector.Sel, fn.Name())
		r.Insert(call.Args[0].Pos(), ctx+", ")
		wanted, ok := fn.Signature().Params().At(r.Site.Loop.Driver.Body + 1).Type().Underlying().(*types.Signature)
		if literal, isLiteral := r.Callback().(*ast.FuncLit); ok && isLiteral && wanted.Params().Len() == 1 {
			r.Insert(literal.Type.Params.Closing, r.Qualified(literal.Pos(), "context", "Context"))
		}
		return true
	}
	return false
}

// ContextFor returns the context at hand that a call of a library should end with, or "".
func (r Retry) ContextFor(call *ast.CallExpr) string {
	if s := r.SignalAt(call); s.IsContext && r.Outlasts(s, edit.Place{Stmt: r.Stmt(call)}) {
		return s.Expr
	}
	return ""
}
