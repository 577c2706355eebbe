package attemptleak

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// releaseBeforeNextRound releases the resource on each way round, where the next opening is
// about to replace it.
func (h holder) releaseBeforeNextRound() bool {
	loop, _ := h.Loop()
	rounds := h.Rounds()
	if again := siteedit.Src[*ast.CallExpr](h.Editor, h.site.Loop.Again); loop == nil && again != nil && !h.needs(again) {
		rounds = []edit.Place{{Stmt: h.Stmt(again)}}
	}
	rounds = slices.DeleteFunc(rounds, func(p edit.Place) bool { return !h.leaksAt(p) })
	if loop != nil && slices.ContainsFunc(rounds, func(p edit.Place) bool { return h.usedAfter(p, loop) }) {
		return h.releaseBeforeReopening(loop)
	}
	return len(rounds) > 0 && !slices.ContainsFunc(rounds, func(p edit.Place) bool { return !h.releaseAt(h.abovePause(p)) })
}

// abovePause moves a place up over the wait that leads to it, so that a cancelled wait leaks
// nothing and no connection is held meanwhile.
func (h holder) abovePause(p edit.Place) edit.Place {
	limit := h.BeforePause(p).Pos()
	for _, stmt := range h.OnTheWayTo(p) {
		if stmt.Pos() < limit || stmt.Pos() < h.open.End() || h.needs(stmt) || h.leavesWith(stmt) {
			break
		}
		if h.Pauses(stmt) {
			p = edit.Place{Stmt: stmt}
		}
	}
	return p
}

// leavesWith reports whether a node has a break or a bare return after which the variable may be read.
func (h holder) leavesWith(n ast.Node) bool {
	return slices.ContainsFunc(edit.Find[ast.Stmt](n), func(stmt ast.Stmt) bool {
		switch stmt := stmt.(type) {
		case *ast.ReturnStmt:
			return len(stmt.Results) == 0 && h.v.Kind() == types.ResultVar
		case *ast.BranchStmt:
			return stmt.Tok != token.CONTINUE && !edit.Holds(n, h.Target(stmt))
		}
		return false
	})
}

// usedAfter reports whether, after going round from a place, the resource may be read before it is replaced.
func (h holder) usedAfter(p edit.Place, loop ast.Stmt) bool {
	if edit.Holds(loop, h.Definition(h.v)) {
		return false
	}
	for _, stmt := range h.OnTheWayTo(edit.Place{Stmt: h.Stmt(h.open)}) {
		if stmt.Pos() >= loop.Pos() && (h.needs(stmt) || h.leavesWith(stmt)) {
			return true
		}
	}
	switch loop := loop.(type) {
	case *ast.LabeledStmt:
		return false
	case *ast.ForStmt:
		if loop.Cond == nil {
			return false
		}
	}
	switch next := h.Following(loop).(type) {
	case *ast.ReturnStmt:
		return h.needs(next) || h.leavesWith(next)
	case *ast.IfStmt:
		err := h.ComparedWithNil(next.Cond, token.NEQ)
		if err != nil && next.Init == nil && h.Leaves(next.Body) && h.NilAt(p, err) == edit.NotNil {
			return h.needs(next.Body) || h.leavesWith(next.Body)
		}
	}
	return h.UsedAfter(h.v, loop)
}
