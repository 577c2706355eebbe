package staleread

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/site"
)

// fix makes each attempt read, decide and write. It needs the change in sight: a reload
// with nothing applied to it would turn a conflict into a success that saved nothing.
func (f fault) fix(e *edit.Editor) bool {
	a := motion.Around(e, f.site, f.repeat, f.write)
	if a == nil {
		return f.joinHelper(e)
	}
	for _, way := range [...]func(*motion.Attempt) bool{f.turnReload, f.moveLoad, f.moveChange, f.addLoad} {
		if e.Attempt(func() bool { return way(a) }) {
			return true
		}
	}
	return false
}

// moveLoad moves the load, and what is derived from it, to the start of the attempt.
func (f fault) moveLoad(a *motion.Attempt) bool {
	if f.load == nil {
		return false
	}
	m := f.newMove(a)
	return m != nil && f.collectLoad(m) && m.apply("")
}

// collectLoad picks the load and what depends on it, and reports whether moving them is the whole cure.
func (f fault) collectLoad(m *move) bool {
	list, end := m.Siblings(m.First)
	start := slices.IndexFunc(list[:max(end, 0)], func(stmt ast.Stmt) bool { return motion.StepIn(stmt, f.load) != nil })
	if start < 0 || !isLoad(m.Attempt, list[start], motion.StepIn(list[start], f.load)) {
		return false
	}
	m.load = list[start]
	if !m.collect(list[start:end]) {
		return false
	}
	if m.dropped = m.restamp(); m.dropped == nil && f.overwrite != nil {
		m.takeOver()
	}
	return !f.reloads(m) && !f.fromList(m)
}

// isLoad reports whether a statement makes a call unconditionally. One that is skipped, as for a cache, cannot serve as the reload.
func isLoad(a *motion.Attempt, stmt ast.Stmt, call ast.Node) bool {
	if test, ok := stmt.(*ast.IfStmt); ok {
		stmt = test.Init
	}
	assign, ok := stmt.(*ast.AssignStmt)
	return ok && edit.Holds(assign, call) && a.Func(call).Node == a.Func(assign).Node
}

// reloads reports whether the attempt keeps a load of its own like the one that moves, and so has other plans.
func (f fault) reloads(m *move) bool {
	for _, e := range f.repeat.Events {
		if e.Round > 0 && e.Name == f.load.Name && e.Does.Has(catalog.Loads) && site.Compare(f.load, e) == site.Same && !edit.AnyHolds(m.dropped, m.Step(e)) {
			return true
		}
	}
	return false
}

// fromList reports whether the attempt loops over what was loaded. After a reload it would write the early items twice.
func (f fault) fromList(m *move) bool {
	return f.write.Tx == nil && m.Iteration(m.Body, m.Step(f.write)) != nil && m.handle == nil
}

// written returns the call in the attempt that saves the object, and the variable that it is given, or nil.
func (f fault) written(a *motion.Attempt) (*ast.CallExpr, *types.Var) {
	call, ok := a.Step(f.write).(*ast.CallExpr)
	if !ok || call != f.write.Node.Src || len(call.Args) != len(f.write.Args) {
		return nil, nil
	}
	for _, arg := range call.Args {
		if address, ok := arg.(*ast.UnaryExpr); ok {
			arg = address.X
		}
		if v := a.Var(arg); v != nil && v.Kind() != types.PackageVar && v.Pos() < a.First.Pos() && edit.HasMethod(v.Type(), "GetResourceVersion") {
			return call, v
		}
	}
	return nil, nil
}

// turnReload repairs "if newer, err := get(); err != nil { obj = newer } else { log(err) }",
// whose branches can only be meant the other way round.
func (f fault) turnReload(a *motion.Attempt) bool {
	call, object := f.written(a)
	if object == nil || !changesFirst(a, object, call) {
		return false
	}
	for _, get := range edit.Find[*ast.CallExpr](a.Body) {
		c := motion.Check(a.Editor, get)
		if get.Pos() < call.End() || c.Test == nil || len(c.Assign.Lhs) != 2 || c.Test.Cond.(*ast.BinaryExpr).Op != token.NEQ {
			continue
		}
		if a.AssignedIn(c.Test.Body, object) && a.Mentions(c.Test.Body, a.Var(c.Assign.Lhs[0])) && !a.Mentions(c.Test.Body, c.Err) &&
			(c.Test.Else == nil || !a.Mentions(c.Test.Else, a.Var(c.Assign.Lhs[0]))) {
			a.Replace(c.Test.Cond, c.Err.Name()+" == nil")
			return true
		}
	}
	return false
}

// changesFirst reports whether the attempt edits the object before it writes it.
func changesFirst(a *motion.Attempt, object *types.Var, write *ast.CallExpr) bool {
	return slices.ContainsFunc(a.Body.List, func(stmt ast.Stmt) bool { return stmt.End() < write.Pos() && edits(a, stmt, object) })
}

// edits reports whether a statement stores into a variable's object, or hands it to a function that is called only for its effect.
func edits(a *motion.Attempt, stmt ast.Stmt, v *types.Var) bool {
	return slices.ContainsFunc(a.UsesIn(stmt, v), func(id *ast.Ident) bool {
		switch user := a.Stmt(id).(type) {
		case *ast.AssignStmt:
			return slices.ContainsFunc(user.Lhs, func(x ast.Expr) bool { return x != id && edit.Holds(x, id) && motion.Root(a.Editor, x) == v })
		case *ast.IncDecStmt:
			return true
		case *ast.ExprStmt:
			return !readsIdentity(a, id) && !motion.IsPlain(a.Info.TypeOf(operand(a, id))) && !a.Logs(user)
		}
		return false
	})
}

// operand returns the expression that selects from, or takes the address of, a mention of a variable.
func operand(a *motion.Attempt, id *ast.Ident) ast.Expr {
	for x := ast.Expr(id); ; {
		switch parent := a.Parent(x).(type) {
		case *ast.SelectorExpr, *ast.UnaryExpr:
			x = parent.(ast.Expr)
		default:
			return x
		}
	}
}

// readsIdentity reports whether a mention of the object only reads a name or an ID, or tests for nil. A reload changes neither.
func readsIdentity(a *motion.Attempt, id *ast.Ident) bool {
	x := operand(a, id)
	if test, ok := a.Parent(x).(*ast.BinaryExpr); ok && x == id {
		return a.Info.Types[test.Y].IsNil()
	}
	selector, ok := x.(*ast.SelectorExpr)
	if call, called := a.Parent(x).(*ast.CallExpr); called && call.Fun == x && len(call.Args) > 0 {
		return false
	}
	return ok && catalog.IdentityWords.Ends(selector.Sel.Name) && !slices.Contains(a.Writes(a.Var(id)), id)
}
