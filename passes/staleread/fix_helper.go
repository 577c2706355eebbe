package staleread

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// joinHelper serves a function that loads, edits, and ends by calling a helper of its own that
// has the loop. The helper's body takes the place of the call, with the load in the loop.
// Its parameters must go by the names of their arguments, so that no name changes.
func (f fault) joinHelper(e *edit.Editor) bool {
	r := siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}
	call, loop := r.Call(), siteedit.Src[ast.Stmt](e, f.site.Loop.Node)
	if call == nil || loop == nil || f.load == nil || f.repeat.OwnTx(f.repeat.Failed.Time) != nil {
		return false
	}
	ret, returned := e.Parent(call).(*ast.ReturnStmt)
	helper := soleHelper(r, call)
	if !returned || helper == nil || e.Parent(loop) != helper.Body || e.Parent(ret) != e.Func(ret).Body || motion.Locks(helper.Body) {
		return false
	}
	m := &move{Attempt: &motion.Attempt{Retry: r, Whole: ret, First: ret}, derived: map[*types.Var]bool{}}
	switch loop := loop.(type) {
	case *ast.ForStmt:
		m.Body = loop.Body
	case *ast.RangeStmt:
		m.Body = loop.Body
	}
	if m.Body == nil || !f.collectLoad(m) {
		return false
	}
	list, end := e.Siblings(ret)
	kept, ok := m.keptParameters(helper, loop)
	if !ok || !slices.Equal(list[end-len(m.taken):end], m.taken) || !m.namesAgree(helper, ret) {
		return false
	}
	pos, _ := e.Extent(m.taken[0], m.taken[0])
	_, stop := e.Extent(list[end-1], list[end-1])
	moved := e.Capture(pos, stop, func() {
		for _, stmt := range m.taken {
			m.declareBeside(stmt, func(v *types.Var) bool {
				return slices.ContainsFunc(append(e.Free(m.Body), kept...), func(outer *types.Var) bool {
					return outer.Name() == v.Name() && (outer.Kind() != types.ParamVar || slices.Contains(kept, outer))
				})
			})
		}
	})
	from, to := e.Extent(helper.Body.List[0], helper.Body.List[len(helper.Body.List)-1])
	body := e.Capture(from, to, func() {
		for _, v := range kept {
			e.InsertBefore(loop, motion.Declaration(e, ret.Pos(), v.Name(), v.Type()))
		}
		e.Prepend(m.Body, moved)
		ok = m.yieldNames()
	})
	_, last := e.Extent(ret, ret)
	e.ReplaceRange(pos, last, body)
	e.Delete(helper.Node, helper.Node)
	return ok && !e.HasComments(stop, ret.Pos())
}

// soleHelper returns the function that a call names, if nothing else refers to it and it gets each variable under its own name.
func soleHelper(r siteedit.Retry, call *ast.CallExpr) *edit.Func {
	helper, callee := r.FuncOf(call.Fun), r.Callee(call)
	if helper == nil || callee == nil || callee.Exported() || len(r.Uses(callee)) != 1 || helper.Signature.Variadic() ||
		helper.Node.(*ast.FuncDecl).Doc != nil || !types.Identical(helper.Signature.Results(), r.Func(call).Signature.Results()) {
		return nil
	}
	same := func(x ast.Expr, v *types.Var) bool {
		return r.Text(x) == v.Name() && types.Identical(r.Info.TypeOf(x), v.Type())
	}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok && !same(method.X, helper.Signature.Recv()) {
		return nil
	}
	for i, arg := range call.Args {
		if !same(arg, helper.Signature.Params().At(i)) {
			return nil
		}
	}
	return helper
}

// keptParameters returns the loaded values that the helper also uses after its loop. It reports false if one is used before it is set.
func (m *move) keptParameters(helper *edit.Func, loop ast.Stmt) (kept []*types.Var, ok bool) {
	for v := range helper.Signature.Params().Variables() {
		uses := m.Uses(v)
		if argument, _ := m.Lookup(m.First.Pos(), v.Name()).(*types.Var); !m.derived[argument] || len(uses) == 0 {
			continue
		}
		if uses[len(uses)-1].Pos() > loop.End() {
			kept = append(kept, v)
		}
		if uses[0].Pos() < m.Body.Pos() {
			return nil, false
		}
	}
	return kept, len(kept) == 0 || m.Site.Policy().Attempts > 0
}

// namesAgree reports whether the two functions can share a scope, with neither hiding a name that the other uses.
func (m *move) namesAgree(helper *edit.Func, at ast.Stmt) bool {
	isLocal := func(v *types.Var) bool {
		return v.Kind() != types.ParamVar && v.Kind() != types.RecvVar && !edit.IsError(v.Type())
	}
	for _, stmt := range m.taken {
		for _, id := range edit.Find[*ast.Ident](stmt) {
			if v, ok := m.Lookup(m.Body.Lbrace+1, id.Name).(*types.Var); ok && edit.Declares(helper.Node, v) && isLocal(v) {
				return false
			}
		}
	}
	return m.SameAt(helper.Body, at.Pos(), m.Free(helper.Body)...)
}
