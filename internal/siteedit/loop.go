package siteedit

import (
	"go/ast"
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
)

// Loop returns the site's for statement and its body, or the label that it jumps back to and
// the block around that. Both are nil unless the loop is in the root, in this file.
func (r Retry) Loop() (ast.Stmt, *ast.BlockStmt) {
	if !r.Site.InRoot() {
		return nil, nil
	}
	switch loop := Src[ast.Stmt](r.Editor, r.Site.Loop.Node).(type) {
	case *ast.ForStmt:
		return loop, loop.Body
	case *ast.RangeStmt:
		return loop, loop.Body
	case *ast.LabeledStmt:
		if block, ok := r.Parent(loop).(*ast.BlockStmt); ok && r.Site.Loop.Node.Is(ir.Goto) {
			return loop, block
		}
	}
	return nil, nil
}

// Rounds returns all the places from which the Loop goes round, in the order of the source.
func (r Retry) Rounds() []edit.Place {
	loop, body := r.Loop()
	if loop == nil {
		return nil
	}
	var places []edit.Place
	for _, branch := range edit.Find[*ast.BranchStmt](body) {
		if branch.Tok != token.BREAK && r.Target(branch) == loop {
			places = append(places, edit.Place{Stmt: branch})
		}
	}
	if _, label := loop.(*ast.LabeledStmt); !label && len(body.List) > 0 {
		places = append(places, r.ends(body.List)...)
	}
	slices.SortFunc(places, func(a, b edit.Place) int { return int(a.Pos() - b.Pos()) })
	return places
}

// ends returns the places from which control runs off the end of a list that is not empty.
func (r Retry) ends(list []ast.Stmt) []edit.Place {
	if r.Leaves(list...) {
		return nil
	}
	last := list[len(list)-1]
	branches := r.branches(last)
	if len(branches) == 0 || slices.ContainsFunc(branches, func(b []ast.Stmt) bool { return len(b) == 0 }) {
		return []edit.Place{{Stmt: last, After: true}}
	}
	var places []edit.Place
	for _, branch := range branches {
		places = append(places, r.ends(branch)...)
	}
	return places
}

// branches returns the bodies of a statement that runs exactly one of them, or nil.
func (r Retry) branches(stmt ast.Stmt) (bodies [][]ast.Stmt) {
	switch stmt := stmt.(type) {
	case *ast.BlockStmt:
		return [][]ast.Stmt{stmt.List}
	case *ast.IfStmt:
		if rest := r.branches(stmt.Else); rest != nil {
			return append(rest, stmt.Body.List)
		}
	case *ast.SwitchStmt:
		complete := false
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			bodies, complete = append(bodies, clause.Body), complete || clause.List == nil
		}
		if !complete || r.Broken(stmt) {
			return nil
		}
	}
	return bodies
}

// BeforePause moves a place up over the pause and the logging that lead to it. What releases
// or records something stays above, so a way out at the result does not skip it.
func (r Retry) BeforePause(p edit.Place) edit.Place {
	list, i := r.Siblings(p.Stmt)
	if p.After {
		i++
	}
	for ; i > 0 && r.skippable(list[i-1]); i-- {
		p = edit.Place{Stmt: list[i-1]}
	}
	return p
}

func (r Retry) skippable(stmt ast.Stmt) bool {
	_, label := stmt.(*ast.LabeledStmt)
	if assign, ok := stmt.(*ast.AssignStmt); label || ok && slices.ContainsFunc(assign.Lhs, func(x ast.Expr) bool { return edit.IsError(r.Info.TypeOf(x)) }) {
		return false
	}
	if guard, ok := stmt.(*ast.IfStmt); ok && guard.Init == nil && len(r.Escapes(stmt)) > 0 {
		return false
	}
	return r.Incidental(stmt) && (len(r.Escapes(stmt)) == 0 || r.Pauses(stmt))
}

// MayReturn reports whether a new return from the Loop can hand back an error and skips no
// cleanup: either the loop returns already, or nothing that follows it releases anything.
func (r Retry) MayReturn() bool {
	loop, body := r.Loop()
	if loop == nil || !r.Func(loop).ReturnsError() {
		return false
	}
	fn := r.Func(loop)
	return len(edit.Find[*ast.ReturnStmt](body)) > 0 && !r.Broken(loop) ||
		!slices.ContainsFunc(edit.Find[*ast.CallExpr](fn.Body), func(call *ast.CallExpr) bool {
			name := catalog.Last(r.Text(call.Fun))
			return call.Pos() > loop.End() && r.Func(call).Node == fn.Node && !r.closesOwnResult(call, loop) &&
				(catalog.Verbs[catalog.Verb(name)] == catalog.Closes || slices.Contains([]string{"Unlock", "RUnlock", "Done", "Rollback", "Commit"}, name))
		})
}

// closesOwnResult reports whether a call is made on something that the loop, or later code, obtains.
func (r Retry) closesOwnResult(call *ast.CallExpr, loop ast.Stmt) bool {
	free := r.Free(call.Fun)
	return len(free) == 1 && (free[0].Pos() > loop.End() || slices.ContainsFunc(edit.Find[*ast.AssignStmt](loop), func(assign *ast.AssignStmt) bool {
		return r.Var(assign.Lhs[0]) == free[0]
	}))
}
