package sideeffect

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// sameEachTime returns the step if every attempt has the very same effect, once, and none takes it back. Else it returns nil.
func (f fault) sameEachTime(a *motion.Attempt) *step {
	s := f.stepIn(a, a.Body)
	compensates := slices.ContainsFunc(f.repeat.WayRound(), func(e *sim.Event) bool {
		return e.Round == 1 && e.IsOperation() && !e.Does.Has(catalog.RollsBack|catalog.Commits|catalog.Loads)
	})
	if s == nil || compensates || !a.Once(f.effect) || a.Iteration(a.Body, s.anchor) != nil || site.Compare(f.effect, f.repeat.Twin(f.effect)) != site.Same {
		return nil
	}
	s.takePreparation()
	if slices.ContainsFunc(s.results(), func(v *types.Var) bool {
		return holdsResource(v.Type()) || len(a.Writes(v)) > 0 || a.Lookup(a.First.Pos(), v.Name()) != nil
	}) {
		return nil
	}
	return s
}

// skipWhenDone puts the step behind a flag. The first attempt runs as before, and the step's own failure is still retried.
func (f fault) skipWhenDone(a *motion.Attempt) bool {
	s := f.sameEachTime(a)
	if s == nil || s.args != nil || s.ending() != nil || len(edit.Find[*ast.RangeStmt](s.first())) > 0 && s.mayFail() {
		return false
	}
	// What belongs to one attempt, such as its connection, needs the step again in the next.
	if slices.ContainsFunc(s.inputs(), func(v *types.Var) bool {
		return edit.Declares(a.Whole, v) && !motion.IsPlain(v.Type()) && !edit.IsContext(v.Type()) || a.AssignedIn(a.Body, v) && !s.assigns(v)
	}) {
		return false
	}
	done := a.Fresh(a.First.Pos(), s.verb()+"Done")
	a.InsertBefore(a.First, done+" := false")
	head := ""
	for _, stmt := range s.stmts {
		declared := a.Declared(stmt)
		if !slices.ContainsFunc(declared, func(v *types.Var) bool { return a.UsedAfter(v, s.last()) }) {
			continue
		}
		assign, ok := stmt.(*ast.AssignStmt)
		if !ok {
			return false
		}
		a.SetToken(assign, token.ASSIGN)
		for _, v := range declared {
			if text := motion.Declaration(a.Editor, a.First.Pos(), v.Name(), v.Type()); slices.Contains(s.results(), v) {
				a.InsertBefore(a.First, text)
			} else if v.Name() != "_" {
				head += text
			}
		}
	}
	a.InsertBefore(s.first(), head+"if !"+done+" {")
	a.InsertAfter(s.lastReport(), done+" = true\n}")
	return !s.hidesError()
}

// lastReport returns the step's last statement, or the last of the log lines that follow it.
func (s *step) lastReport() ast.Stmt {
	last := s.last()
	for {
		next, ok := s.Following(last).(*ast.ExprStmt)
		if !ok || !s.Logs(next) || s.Pauses(next) || s.Pass.Fset.Position(next.Pos()).Line > s.Pass.Fset.Position(last.End()).Line+1 {
			return last
		}
		last = next
	}
}

// hidesError reports whether, in a block of its own, the step would declare a new error in place of setting one that is read later.
func (s *step) hidesError() bool {
	c := s.checked()
	if c.Err == nil || edit.AnyHolds(s.stmts, s.Definition(c.Err)) {
		return false
	}
	later := slices.DeleteFunc(s.UsesIn(s.Body, c.Err), func(id *ast.Ident) bool { return id.Pos() < s.last().End() })
	return len(later) > 0 && motion.Overwrite(s.Editor, later[0]) == nil
}

// hoist moves the step above the retry. It must need nothing from the attempt, and nothing before it may decide against it.
func (f fault) hoist(a *motion.Attempt) bool {
	s := f.sameEachTime(a)
	if s == nil || a.Parent(s.anchor) != a.Body || s.mayFail() && a.Blind() || s.underLock(a.Body) || a.First != a.Whole && a.Following(a.First) != a.Whole {
		return false
	}
	list, i := a.Siblings(s.anchor)
	if _, inHelper := a.Siblings(s.first()); s.args != nil && (inHelper > 0 || len(s.results()) > 0) || !s.alwaysReaches(a.Body, s.anchor) ||
		!all(list[:i], func(stmt ast.Stmt) bool { return len(s.results()) > 0 && !s.paysOut() && s.decidesNothing(stmt) }) {
		return false
	}
	operands, ok := s.operands()
	spelling := map[ast.Expr]string{}
	for _, o := range operands {
		switch v := motion.Root(a.Editor, o.value); {
		case a.SameAt(o.value, a.First.Pos()) && (v == nil || !a.AssignedIn(a.Body, v)):
			spelling[o.use] = a.Text(o.value)
		case edit.IsContext(a.Info.TypeOf(o.value)) && a.Context(a.First.Pos()) != "":
			spelling[o.use] = a.Context(a.First.Pos())
		default:
			return false
		}
	}
	text, moved := s.textAt(a.First, spelling)
	a.InsertBefore(a.First, text)
	if whole, ok := a.Whole.(*ast.AssignStmt); ok && len(s.results()) > 0 && whole.Tok == token.DEFINE &&
		all(a.Declared(whole), func(v *types.Var) bool {
			return v.Name() == "_" || s.checked().Err != nil && v.Name() == s.checked().Err.Name()
		}) {
		a.SetToken(whole, token.ASSIGN)
	}
	return ok && moved && s.remove("")
}

func (s *step) paysOut() bool { return catalog.PaymentVerbs.In(s.Text(s.node)) }

// decidesNothing reports whether a statement is a write, or the check of one, that fails only if the database does.
func (s *step) decidesNothing(stmt ast.Stmt) bool {
	if test, ok := stmt.(*ast.IfStmt); ok {
		list, i := s.Siblings(stmt)
		assign, ok := test.Init.(*ast.AssignStmt)
		if !ok && i > 0 {
			assign, ok = list[i-1].(*ast.AssignStmt)
		}
		if !ok || motion.Check(s.Editor, assign.Rhs[0]).Test != test {
			return false
		}
	}
	return all(s.Events(stmt), func(e *sim.Event) bool {
		return e.Kind != sim.Called || edit.Holds(stmt, e.Node.Src) && (!e.IsOperation() || e.SQL.Writes() || e.Does.Has(catalog.Begins|catalog.RollsBack))
	})
}

// resume keeps the cursor of a paged listing across attempts, so that the next one asks for the page that failed.
// That is right if nothing but the request at the top of the loop is retried, and the cursor moves only after the effects.
func (f fault) resume(a *motion.Attempt) bool {
	loop, ok := edit.Holder(a.Body.List, a.Step(f.effect)).(*ast.ForStmt)
	fetch := a.Step(f.repeat.Failed)
	if !ok || fetch == nil || !edit.Holds(loop.Body.List[0], fetch) || !a.Once(f.effect) || !f.repeat.Failed.Does.Has(catalog.Loads) ||
		!all(f.site.Repeats, func(r *site.Repeat) bool { return a.Step(r.Failed) == fetch }) {
		return false
	}
	before, decl := a.Body.List[:slices.Index(a.Body.List, ast.Stmt(loop))], loop.Init
	if decl == nil && len(before) == 1 {
		before, decl = nil, before[0]
	}
	if decl == nil || len(before) > 0 || len(a.Declared(decl)) != 1 && loop.Init == nil {
		return false
	}
	cursor := a.Var(firstIdent(edit.Find[ast.Expr](decl)[0]))
	if value := a.Initializer(cursor); cursor == nil || value != nil && !motion.Anew(a.Editor, value) || !a.Mentions(fetch, cursor) || a.Lookup(a.First.Pos(), cursor.Name()) != nil ||
		!all(a.Writes(cursor), func(id *ast.Ident) bool {
			return id.Pos() > edit.Holder(loop.Body.List, a.Step(f.effect)).End() || edit.Holds(loop.Post, id)
		}) {
		return false
	}
	if loop.Init == nil {
		a.InsertBefore(a.First, a.Cut(decl, decl))
	} else {
		a.InsertBefore(a.First, a.Text(decl))
		a.Replace(decl, "")
	}
	return true
}
