package losterror

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
)

// carryOutOfLoop makes the attempts assign to one error variable that outlasts them, and the
// function return it. Each break must show that the variable then holds nil or a real failure.
func (x fixer) carryOutOfLoop() bool {
	loop, _ := x.Loop()
	caught := x.caught()
	if _, jumps := loop.(*ast.LabeledStmt); loop == nil || jumps || len(caught) == 0 || x.endsByFlag(loop) {
		return false
	}
	name, at := caught[0].Name(), loop.Pos()
	if edit.Holds(loop, x.ret) {
		at = x.ret.Pos()
	}
	var kept *types.Var
	switch visible := x.Lookup(at, name).(type) {
	case nil:
		x.InsertBefore(loop, "var "+name+" "+x.Builtin(at, "error"))
	case *types.Var:
		if kept = visible; !edit.IsError(kept.Type()) || !edit.Holds(x.Func(loop).Node, x.Definition(kept)) {
			return false
		}
	default:
		return false
	}
	shadows, ok := x.shadows(caught, kept, loop)
	if !ok || slices.ContainsFunc(shadows, func(v *types.Var) bool { return !x.unshadow(v, loop) }) {
		return false
	}
	merged := shadows
	if kept != nil {
		merged = append(merged, kept)
	}
	return x.breaksAreHonest(loop, merged) && x.stopOverwriting(loop, merged) && x.report(loop, kept, name)
}

// shadows returns the variables of the loop that stand between the retried errors and kept, which may be nil.
func (x fixer) shadows(caught []*types.Var, kept *types.Var, loop ast.Stmt) (shadows []*types.Var, ok bool) {
	for _, v := range caught {
		for v != kept && !slices.Contains(shadows, v) {
			if v == nil || v.Name() != caught[0].Name() || !edit.IsError(v.Type()) || !edit.Holds(loop, x.Definition(v)) {
				return nil, false
			}
			shadows = append(shadows, v)
			_, outer := v.Parent().Parent().LookupParent(v.Name(), v.Pos())
			v, _ = outer.(*types.Var)
		}
	}
	return shadows, true
}

// unshadow removes the declaration of an error variable, so that its uses mean the one outside.
func (x fixer) unshadow(err *types.Var, loop ast.Stmt) bool {
	definition := x.Definition(err)
	if _, isVar := x.Parent(definition).(*ast.ValueSpec); isVar {
		decl := x.Stmt(definition)
		x.Delete(decl, decl)
		if !x.StartsEmpty(err) || len(x.Declared(decl)) != 1 {
			return false
		}
	}
	for _, id := range append([]*ast.Ident{definition.(*ast.Ident)}, x.Uses(err)...) {
		if x.Func(id).Node != x.Func(loop).Node {
			return false // a closure would now share it with later attempts
		}
		assign, ok := x.Parent(id).(*ast.AssignStmt)
		if ok && assign.Tok == token.DEFINE && id.Pos() < assign.TokPos && !x.assignInstead(assign, err, loop) {
			return false
		}
	}
	return true
}

// assignInstead turns := into =, and declares the other new variables above it.
func (x fixer) assignInstead(assign *ast.AssignStmt, err *types.Var, loop ast.Stmt) bool {
	stmt := x.Stmt(assign)
	if stmt != assign && x.Parent(assign) != stmt {
		return false
	}
	for _, target := range assign.Lhs {
		v := x.Var(target)
		if v == nil || v == err || v.Name() == "_" || x.Definition(v) != target {
			continue
		}
		outer := x.Lookup(stmt.Pos(), v.Name())
		if x.awaitsResult(outer, v, loop) {
			continue
		}
		if outer != nil && (stmt != assign || x.Mentions(assign, outer)) {
			return false
		}
		x.InsertBefore(stmt, "var "+v.Name()+" "+x.Type(stmt.Pos(), v.Type()))
	}
	x.ReplaceRange(assign.TokPos, assign.TokPos+2, "=")
	return true
}

// awaitsResult reports whether a variable was hidden by the same mistake: nothing ever sets
// it, yet code after the loop reads it.
func (x fixer) awaitsResult(hidden types.Object, by *types.Var, loop ast.Stmt) bool {
	v, ok := hidden.(*types.Var)
	return ok && x.StartsEmpty(v) && types.Identical(v.Type(), by.Type()) && len(x.Writes(v)) == 0 && x.UsedAfter(v, loop) && x.Broken(loop)
}

// breaksAreHonest judges each break by the merged variable that was set last before it.
func (x fixer) breaksAreHonest(loop ast.Stmt, merged []*types.Var) bool {
	for _, branch := range edit.Find[*ast.BranchStmt](loop) {
		if branch.Tok == token.GOTO {
			return false
		}
		if branch.Tok != token.BREAK || x.Target(branch) != loop {
			continue
		}
		var latest *types.Var
		for _, assign := range edit.Find[*ast.AssignStmt](loop) {
			if err := x.AssignedError(assign); assign.Pos() < branch.Pos() && slices.Contains(merged, err) {
				latest = err
			}
		}
		if latest == nil || !x.excusesNothing(branch, latest) {
			return false
		}
	}
	return true
}

// stopOverwriting gives a variable of its own to each pause or cleanup that follows a
// failure, since its success would wipe that failure out.
func (x fixer) stopOverwriting(loop ast.Stmt, merged []*types.Var) bool {
	for _, assign := range edit.Find[*ast.AssignStmt](loop) {
		err, stmt := x.AssignedError(assign), x.Stmt(assign)
		if !slices.Contains(merged, err) || x.NilAt(edit.Place{Stmt: stmt}, err) != edit.NotNil {
			continue
		}
		_, calls := assign.Rhs[0].(*ast.CallExpr)
		if !x.Info.Types[assign.Rhs[0]].IsNil() && (!calls || x.Mentions(assign.Rhs[0], err) || slices.Contains([]string{"errors.New", "fmt.Errorf"}, x.CalleeName(assign.Rhs[0]))) {
			continue // another way to say that it failed
		}
		if x.isUncheckedCleanup(assign, err) {
			x.Replace(assign.Lhs[0], "_")
			continue
		}
		check := x.ErrorCheck(assign)
		if check == nil || len(assign.Lhs) != 1 || slices.ContainsFunc(x.Escapes(check), isBare) {
			return false
		}
		x.ReplaceRange(assign.TokPos, assign.TokPos+1, ":=")
		if stmt == assign {
			x.Insert(assign.Pos(), "if ")
			x.ReplaceRange(assign.End(), check.Cond.Pos(), "; ")
			if x.HasComments(assign.End(), check.Cond.Pos()) {
				return false
			}
		}
	}
	return true
}

// isUncheckedCleanup reports whether a statement closes or rolls back, and the rest of a
// branch that goes round does not look at its error.
func (x fixer) isUncheckedCleanup(assign *ast.AssignStmt, err *types.Var) bool {
	list, i := x.Siblings(assign)
	if i < 0 || len(assign.Lhs) != 1 || slices.ContainsFunc(list[i+1:], func(later ast.Stmt) bool { return x.Mentions(later, err) }) {
		return false
	}
	again, branches := list[len(list)-1].(*ast.BranchStmt)
	return branches && again.Tok == token.CONTINUE &&
		slices.ContainsFunc(x.Events(assign), func(e *sim.Event) bool { return e.Does.Has(catalog.Closes | catalog.RollsBack) })
}

// isBare reports whether a way out does not name what it returns.
func isBare(way ast.Stmt) bool {
	ret, ok := way.(*ast.ReturnStmt)
	return !ok || len(ret.Results) == 0
}

// report makes the function return the kept error, unless it does already.
func (x fixer) report(loop ast.Stmt, kept *types.Var, name string) bool {
	if kept != nil && (x.returnedVar() == kept || x.Mentions(x.returned(), kept) || x.checkedAfter(loop) == kept) {
		return true
	}
	// Inside another loop, a return would also drop the remaining items.
	if x.Parent(x.Stmt(loop)) != x.Parent(x.ret) {
		return false
	}
	if x.Following(loop) == x.ret && x.returnsNil() && (len(x.ret.Results) == 1 || !x.Broken(loop)) {
		x.Replace(x.returned(), name)
		return true
	}
	x.InsertAfter(loop, "if "+name+" != nil {\n"+x.ReturnError(loop, name)+"\n}")
	return x.MayReturn()
}
