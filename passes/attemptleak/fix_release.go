package attemptleak

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
)

// The methods that let go of a transaction and of anything else, in order of preference.
var (
	rollbacks = []string{"Rollback", "Discard"}
	closers   = []string{"Release", "Close", "Disconnect"}
)

// release is how to let go of a resource. Both fields are empty if that is not known.
type release struct {
	// statement is the call, with its error dropped in the manner of the file.
	call, statement string
}

func isResponse(t types.Type) bool { return t.String() == "*net/http.Response" }

// release spells the release of what an expression holds.
func (x fixer) release(at token.Pos, expr string, t types.Type) release {
	names := closers
	switch {
	case isResponse(t):
		body, _, _ := types.LookupFieldOrMethod(t, true, nil, "Body")
		expr, t = expr+".Body", body.Type()
	case x.resource.Tx != nil:
		names = rollbacks
	}
	for _, name := range names {
		found, _, _ := types.LookupFieldOrMethod(t, true, nil, name)
		method, ok := found.(*types.Func)
		if !ok {
			continue
		}
		arg, signature := "", method.Signature()
		if params := signature.Params(); params.Len() > 0 {
			if arg = x.Context(at); arg == "" || params.Len() > 1 || params.At(0).Type().String() != "context.Context" {
				return release{}
			}
		}
		call := expr + "." + name + "(" + arg + ")"
		if (&edit.Func{Signature: signature}).ReturnsError() && !x.ignoresErrorOf(name) {
			return release{call, "_ = " + call}
		}
		return release{call, call}
	}
	return release{}
}

// ignoresErrorOf reports whether the file calls a method of this name as a plain or deferred statement.
func (x fixer) ignoresErrorOf(name string) bool {
	for n := range ast.Preorder(x.File) {
		if call, ok := n.(*ast.CallExpr); ok && methodName(call) == name {
			switch x.Parent(call).(type) {
			case *ast.ExprStmt, *ast.DeferStmt:
				return true
			}
		}
	}
	return false
}

func methodName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return ""
}

// holder is a variable with the resource, and the statement that puts it there.
type holder struct {
	fixer
	v    *types.Var
	open *ast.AssignStmt
}

// calls returns the calls in a node, closures included, of the named methods of the resource.
func (h holder) calls(n ast.Node, names ...string) (calls []*ast.CallExpr) {
	for inner := range ast.Preorder(n) {
		if call, ok := inner.(*ast.CallExpr); ok && slices.Contains(names, methodName(call)) && h.Mentions(call.Fun, h.v) {
			calls = append(calls, call)
		}
	}
	return calls
}

// letsGo reports whether control that gets past a statement may have released the resource or handed it on.
func (h holder) letsGo(stmt ast.Stmt) bool {
	switch stmt := stmt.(type) {
	case *ast.GoStmt, *ast.SendStmt:
		return h.Mentions(stmt, h.v)
	case *ast.DeferStmt:
		return h.Mentions(stmt, h.v) && !h.inLoop(stmt)
	case *ast.ExprStmt:
		if call, ok := stmt.X.(*ast.CallExpr); ok && slices.ContainsFunc(call.Args, func(arg ast.Expr) bool { return h.needs(arg) }) && !h.Incidental(stmt) {
			return true
		}
	case *ast.IfStmt:
		return stmt.Init != nil && h.letsGo(stmt.Init) || stmt.Else != nil && !h.Leaves(stmt.Else) && h.letsGo(stmt.Else) ||
			!h.Leaves(stmt.Body) && len(h.calls(stmt.Body, slices.Concat(rollbacks, closers)...)) > 0
	}
	return len(h.calls(stmt, slices.Concat(rollbacks, closers, []string{"Commit"})...)) > 0
}

func (h holder) inLoop(n ast.Node) bool {
	loop, _ := h.Loop()
	return edit.Holds(loop, n) && h.Func(loop).Node == h.Func(n).Node
}

// needs reports whether a node uses the resource for more than the status and headers of a response.
func (h holder) needs(n ast.Node) bool {
	return slices.ContainsFunc(h.Uses(h.v), func(id *ast.Ident) bool {
		field, selects := h.Parent(id).(*ast.SelectorExpr)
		return edit.Holds(n, id) && (!selects || !isResponse(h.v.Type()) || field.Sel.Name == "Body")
	})
}

// leaksAt reports whether every way to a place opens the resource, and nothing on it lets go.
// A place that is reached only when the opening failed has nothing to release.
func (h holder) leaksAt(p edit.Place) bool {
	for _, stmt := range h.OnTheWayTo(p) {
		if stmt == h.open || h.Parent(h.open) == stmt {
			return (stmt == h.open || !h.letsGo(stmt)) && h.opening(p) != edit.NotNil && h.Lookup(p.Pos(), h.v.Name()) == h.v
		}
		if h.letsGo(stmt) {
			return false
		}
	}
	return false
}

// opening returns what is known at a place of the error of the opening.
func (h holder) opening(p edit.Place) edit.Nilness {
	err := h.AssignedError(h.open)
	if err == nil {
		return edit.MaybeNil
	}
	for _, write := range h.Writes(err) {
		if h.open.End() < write.Pos() && write.Pos() < p.Pos() {
			// The variable has been reused since; ask at the last place on the way where it had not.
			for _, stmt := range append([]ast.Stmt{h.Stmt(write)}, h.OnTheWayTo(p)...) {
				if h.open.End() < stmt.Pos() && stmt.Pos() <= write.Pos() && edit.Holds(h.Parent(stmt), p.Stmt) {
					return h.NilAt(edit.Place{Stmt: stmt}, err)
				}
			}
			return edit.MaybeNil
		}
	}
	return h.NilAt(p, err)
}

// releaseAt inserts the release, behind a test for nil unless the opening is known to have worked.
func (h holder) releaseAt(p edit.Place) bool {
	if len(h.open.Lhs) > 1 && h.opening(p) != edit.IsNil {
		return h.releaseIfSet(p, h.v.Name())
	}
	release := h.release(p.Pos(), h.v.Name(), h.v.Type())
	h.InsertAt(p, release.statement)
	return release.call != ""
}

func (h holder) releaseIfSet(p edit.Place, name string) bool {
	release := h.release(p.Pos(), name, h.v.Type())
	h.InsertAt(p, "if "+name+" != nil {\n"+release.statement+"\n}")
	return release.call != ""
}

// releaseBeforeReopening leaves the last attempt's resource open for the code after the retry.
// The variable must be empty in the first attempt.
func (h holder) releaseBeforeReopening(retry ast.Stmt) bool {
	declared := h.Definition(h.v)
	for outer := range h.Ancestors(retry) {
		switch outer.(type) {
		case *ast.ForStmt, *ast.RangeStmt, *ast.FuncLit:
			if !edit.Holds(outer, declared) {
				return false
			}
		}
	}
	setElsewhere := slices.ContainsFunc(h.Writes(h.v), func(id *ast.Ident) bool { return id.Pos() < h.open.Pos() })
	releasedSometimes := !isResponse(h.v.Type()) && len(h.calls(retry, slices.Concat(rollbacks, closers)...)) > 0
	return h.StartsEmpty(h.v) && !edit.Holds(retry, declared) && !setElsewhere && !releasedSometimes && !h.needs(h.open.Rhs[0]) &&
		h.releaseIfSet(edit.Place{Stmt: h.Stmt(h.open)}, h.v.Name())
}
