// Package siteedit finds the parts of a retry in the syntax, for fixes that change its shape:
// its loop or callback, its ways round, its pauses and its stop signal. What belongs here needs
// both a site and an editor, and serves more than one rule.
package siteedit

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// Retry is a site that is being edited, with one run in which it goes round. Trace may be nil.
type Retry struct {
	*edit.Editor
	Site  *site.Site
	Trace *sim.Trace
}

// Src returns the syntax of a node if it is an N in the file being edited, or nil.
func Src[N ast.Node](e *edit.Editor, n *ir.Node) N {
	var found N
	if n != nil && e.InFile(n.Src) {
		found, _ = n.Src.(N)
	}
	return found
}

// Call returns the call of the library or helper that retries, or nil if the site is not one.
func (r Retry) Call() *ast.CallExpr {
	if form := r.Site.Form(); form != "library" && form != "helper" {
		return nil
	}
	return Src[*ast.CallExpr](r.Editor, r.Site.Node)
}

// Callback returns the argument of Call that is repeated, or nil.
func (r Retry) Callback() ast.Expr {
	call := r.Call()
	if call == nil {
		return nil
	}
	if driver := r.Site.Loop.Driver; driver != nil && r.Site.InRoot() {
		if driver.Protocol == catalog.Request || driver.Body >= len(call.Args) {
			return nil
		}
		return call.Args[driver.Body]
	}
	var found ast.Expr
	for _, arg := range call.Args {
		if sig, ok := r.Info.TypeOf(arg).Underlying().(*types.Signature); ok && (&edit.Func{Signature: sig}).ReturnsError() &&
			!slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool { return edit.IsError(v.Type()) }) {
			if found != nil {
				return nil
			}
			found = arg
		}
	}
	return found
}

// Callee returns the function that a call names, or nil.
func (r Retry) Callee(call *ast.CallExpr) *types.Func {
	fn, _ := typeutil.Callee(r.Info, call).(*types.Func)
	return fn
}

// Marks reports whether an expression is a call that marks an error for a retry library, and how.
func (r Retry) Marks(x ast.Expr) (marker catalog.Marker, ok bool) {
	return catalog.Find(catalog.Markers, r.CalleeName(ast.Unparen(x)))
}

// Events returns those of the run that a node leads to.
func (r Retry) Events(n ast.Node) []*sim.Event {
	if r.Trace == nil {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.Trace.Events), func(e *sim.Event) bool {
		return !slices.ContainsFunc(site.Path(e), func(step *ir.Node) bool { return step != nil && edit.Holds(n, step.Src) })
	})
}

// Pauses reports whether a node waits.
func (r Retry) Pauses(n ast.Node) bool {
	return slices.ContainsFunc(r.Events(n), func(e *sim.Event) bool { return e.Kind == sim.Paused }) ||
		slices.ContainsFunc(edit.Find[*ast.CallExpr](n), func(call *ast.CallExpr) bool { return r.CalleeName(call) == "time.Sleep" })
}

// Incidental reports whether a statement only waits, logs and computes with plain variables,
// so that nothing is lost if the retry ends before it. Its ways out are not considered.
func (r Retry) Incidental(stmt ast.Stmt) bool {
	for _, n := range edit.Find[ast.Node](stmt) {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt:
			return false
		case *ast.AssignStmt:
			if slices.ContainsFunc(n.Lhs, func(x ast.Expr) bool { _, plain := x.(*ast.Ident); return !plain }) {
				return false
			}
		case *ast.CallExpr:
			if !r.Harmless(n) {
				return false
			}
		}
	}
	return true
}

// Harmless reports whether a call, apart from its arguments, only computes, logs or waits.
func (r Retry) Harmless(call *ast.CallExpr) bool {
	const harmless = catalog.Pure | catalog.Observes | catalog.Pauses | catalog.Random | catalog.Clock
	if fun := r.Info.Types[call.Fun]; fun.IsType() || fun.IsBuiltin() {
		return r.Pure(&ast.CallExpr{Fun: call.Fun})
	}
	fn := r.Callee(call)
	if fn != nil && (fn.Pkg() == nil || fn.Pkg().Path() == "time" || fn.Pkg().Path() == "context") {
		return true // the first is Error
	}
	if events := r.Events(call); len(events) > 0 {
		return !slices.ContainsFunc(events, func(e *sim.Event) bool {
			inert := e.Does.Has(harmless) || e.Name == "Error" && len(e.Args) == 0 || r.asks(call)
			return e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Called && (!inert || e.Does.Has(catalog.Exits))
		})
	}
	if fn == nil {
		return r.asks(call)
	}
	does, known := catalog.ActionOf(fn.Pkg().Path(), fn.Pkg().Path()+"."+fn.Name())
	if !known {
		does = catalog.Verbs[catalog.Verb(fn.Name())]
	}
	return does.Has(harmless) && !does.Has(catalog.Exits) || r.asks(call)
}

// asks reports whether a call is a predicate on an error.
func (r Retry) asks(call *ast.CallExpr) bool {
	return types.Identical(r.Info.TypeOf(call), types.Typ[types.Bool]) &&
		slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return edit.IsError(r.Info.TypeOf(arg)) })
}

// Failure returns the variable that holds an error for certain at a place, or nil.
func (r Retry) Failure(p edit.Place) *types.Var {
	for _, v := range r.Visible(p.Pos()) {
		if edit.IsError(v.Type()) && r.NilAt(p, v) == edit.NotNil {
			return v
		}
	}
	return nil
}

// Response returns the nearest variable with an HTTP response at a place, or nil.
func (r Retry) Response(p edit.Place) *types.Var {
	for _, v := range r.Visible(p.Pos()) {
		if v.Type().String() == "*net/http.Response" {
			return v
		}
	}
	return nil
}
