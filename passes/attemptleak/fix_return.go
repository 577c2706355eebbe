package attemptleak

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// releaseOnFailure releases the resource in a function that the attempt calls, and that drops it at a return.
func (h holder) releaseOnFailure(drop *ast.ReturnStmt) bool {
	if drop == nil {
		return false
	}
	fn := h.Func(h.open)
	if edit.Holds(fn.Node, h.Definition(h.v)) {
		return h.Attempt(h.deferRelease) || h.releaseAtReturns(drop)
	}
	// The variable is the root's, which may still read what the last attempt left in it.
	retry, ok := h.retryOf(fn.Body)
	if !ok {
		return false
	}
	handler := retry.OnFailure()
	unread := handler != nil && !h.needs(handler) && !h.leavesWith(handler) &&
		!slices.ContainsFunc(h.Uses(h.v), func(id *ast.Ident) bool { return id.Pos() < retry.End.End() && !edit.Holds(fn.Body, id) })
	return unread && h.Attempt(func() bool { return h.releaseAtReturns(drop) }) || h.releaseBeforeReopening(retry.Start)
}

// retryOf returns the retry that repeats a callback's body, which is in the root or beside the loop.
func (h holder) retryOf(body *ast.BlockStmt) (siteedit.Repeated, bool) {
	fromRoot := h.Retry
	fromRoot.Site = h.site
	for _, view := range []siteedit.Retry{fromRoot, h.Retry} {
		if retry, ok := view.Repeated(); ok && retry.Body == body {
			return retry, true
		}
	}
	return siteedit.Repeated{}, false
}

// deferRelease defers the release straight after the opening, in a function that shows that
// it owns the resource: it defers the release too late, commits the transaction, or is done
// with the response when it returns.
func (h holder) deferRelease() bool {
	check, body := h.ErrorCheck(h.open), h.Func(h.open).Body
	if check == nil || !h.Leaves(check.Body) || h.Parent(check) != body || h.mayOutlive(body) {
		return false
	}
	releases := h.calls(body, slices.Concat(rollbacks, closers)...)
	if len(releases) == 1 {
		late, deferred := h.Parent(releases[0]).(*ast.DeferStmt)
		if !deferred || h.Parent(late) != body || !h.SameAt(late, check.End()) {
			return false
		}
		h.InsertAfter(check, h.Cut(late, late))
		return true
	}
	release := h.release(check.End(), h.v.Name(), h.v.Type())
	commits := slices.ContainsFunc(h.calls(body, "Commit"), func(commit *ast.CallExpr) bool { return h.Func(commit).Body == body })
	if len(releases) > 0 || release.call == "" || !commits && !h.readsOnTheSpot() {
		return false
	}
	if release.call != release.statement {
		release.call = "func() { " + release.statement + " }()"
	}
	h.InsertAfter(check, "defer "+release.call)
	return true
}

// readsOnTheSpot reports whether the resource is a response whose body goes to nothing that could keep it.
func (h holder) readsOnTheSpot() bool {
	return isResponse(h.v.Type()) && !slices.ContainsFunc(h.Uses(h.v), func(id *ast.Ident) bool {
		reader := h.CalleeName(h.Parent(h.Parent(id)))
		return !edit.Holds(h.open, id) && h.needs(id) && reader != "io.ReadAll" && reader != "io.Copy"
	})
}

// mayOutlive reports whether some path of a function returns the resource, stores it or gives it to a goroutine.
func (h holder) mayOutlive(body *ast.BlockStmt) bool {
	return slices.ContainsFunc(edit.Find[ast.Stmt](body), func(stmt ast.Stmt) bool {
		switch stmt := stmt.(type) {
		case *ast.ReturnStmt:
			return h.returnsResource(stmt)
		case *ast.GoStmt, *ast.SendStmt:
			return h.needs(stmt)
		case *ast.AssignStmt:
			return slices.ContainsFunc(stmt.Rhs, func(value ast.Expr) bool { _, call := value.(*ast.CallExpr); return !call && h.needs(value) })
		}
		return false
	})
}

// returnsResource reports whether the caller gets the resource, or something built around it.
func (h holder) returnsResource(ret *ast.ReturnStmt) bool {
	return ret.Pos() > h.open.Pos() && h.leavesWith(ret) || slices.ContainsFunc(ret.Results, func(result ast.Expr) bool {
		_, call := result.(*ast.CallExpr)
		return h.needs(result) && (!call || !edit.IsError(h.Info.TypeOf(result)))
	})
}

// releaseAtReturns releases the resource before the return that drops it, and before the
// function's other failures that do the same.
func (h holder) releaseAtReturns(drop *ast.ReturnStmt) bool {
	dropped := false
	for _, ret := range edit.Find[*ast.ReturnStmt](h.Func(h.open).Body) {
		p := edit.Place{Stmt: ret}
		if !h.leaksAt(p) || h.needs(ret) || h.leavesWith(ret) || !h.fails(ret) && (ret != drop || h.servesSuccess(ret)) {
			continue
		}
		if !h.releaseAt(p) {
			return false
		}
		dropped = dropped || ret == drop
	}
	return dropped
}

// fails reports whether a return certainly gives an error: one that was checked, or is made on the spot.
func (h holder) fails(ret *ast.ReturnStmt) bool {
	if len(ret.Results) == 0 {
		return false
	}
	return slices.ContainsFunc(edit.Find[ast.Expr](ret.Results[len(ret.Results)-1]), func(part ast.Expr) bool {
		if v := h.Var(part); v != nil && edit.IsError(v.Type()) {
			return v.Kind() == types.PackageVar || h.NilAt(edit.Place{Stmt: ret}, v) == edit.NotNil
		}
		name := h.CalleeName(part)
		return name == "errors.New" || name == "fmt.Errorf"
	})
}

func (h holder) servesSuccess(ret *ast.ReturnStmt) bool {
	return slices.ContainsFunc(h.site.Successes, func(t *sim.Trace) bool {
		return t.Rounds == 1 && slices.ContainsFunc(t.Events, func(e *sim.Event) bool { return e.Kind == sim.Returned && e.Node.Src == ret })
	})
}

// releaseInNextAttempt serves a callback that returns a response along with its error. The
// retry's caller gets the last one and may read it, so each attempt closes the one before.
func (h holder) releaseInNextAttempt(drop *ast.ReturnStmt) bool {
	callback, isLiteral := h.Func(h.open).Node.(*ast.FuncLit)
	if drop == nil || !isLiteral || !isResponse(h.v.Type()) || !h.fails(drop) || h.Stmt(callback) == nil {
		return false
	}
	if _, passed := h.Parent(callback).(*ast.CallExpr); !passed {
		if _, ok := h.retryOf(callback.Body); !ok {
			return false
		}
	}
	start := h.Stmt(callback)
	previous := h.Fresh(start.Pos(), "previous", "previousResp")
	h.InsertBefore(start, "var "+previous+" "+h.Type(start.Pos(), h.v.Type()))
	for _, ret := range edit.Find[*ast.ReturnStmt](callback.Body) {
		if h.fails(ret) && h.Var(ret.Results[0]) == h.v && h.leaksAt(edit.Place{Stmt: ret}) {
			h.InsertBefore(ret, previous+" = "+h.v.Name())
		}
	}
	return h.leaksAt(edit.Place{Stmt: drop}) && h.Var(drop.Results[0]) == h.v && h.releaseIfSet(edit.Place{Stmt: h.Stmt(h.open)}, previous)
}
