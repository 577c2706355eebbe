package staleread

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
)

// move is the code above a retry that goes to the start of its attempt.
type move struct {
	*motion.Attempt
	// handle is the transaction that the load must read through, and after the statement that the code follows. Both may be nil.
	handle *types.Var
	after  ast.Stmt

	// Either load is the statement that reads the object, or object is a variable that is loaded elsewhere.
	load   ast.Stmt
	object *types.Var
	// derived holds the variables whose values depend on the object.
	derived map[*types.Var]bool
	// taken go into the attempt. Those also in copied stay where they are too, and dropped leave the attempt.
	taken, copied, dropped []ast.Stmt
	// declared holds the names that the new code adds to the attempt's block.
	declared []string
}

// collect picks the statements that depend on the object, and reports whether they can run in each attempt.
func (m *move) collect(stmts []ast.Stmt) bool {
	for _, stmt := range stmts {
		if stmt != m.load && !m.depends(stmt) {
			if !m.overtakes(stmt) {
				return false
			}
			continue
		}
		if _, label := stmt.(*ast.LabeledStmt); label || !m.OnlyReads(stmt) {
			return false
		}
		for _, v := range m.changed(stmt) {
			if !m.derived[v] && !m.startsAfresh(v, stmt) {
				return false
			}
			m.derived[v] = true
		}
		m.taken = append(m.taken, stmt)
	}
	slices.SortFunc(m.taken, func(a, b ast.Stmt) int { return int(a.Pos() - b.Pos()) })
	return true
}

func (m *move) depends(n ast.Node) bool {
	return slices.ContainsFunc(m.Free(n), func(v *types.Var) bool {
		uses := m.UsesIn(n, v)
		switch {
		case edit.IsError(v.Type()):
			return m.derived[v] && motion.Overwrite(m.Editor, uses[0]) == nil
		case v == m.object:
			return slices.ContainsFunc(uses, func(id *ast.Ident) bool { return !readsIdentity(m.Attempt, id) })
		}
		return m.derived[v]
	})
}

// changed returns the variables that a statement declares, assigns or may fill.
func (m *move) changed(stmt ast.Stmt) []*types.Var {
	changed := slices.DeleteFunc(m.Declared(stmt), func(v *types.Var) bool {
		return v.Name() == "_" || m.object != nil && !m.depends(m.source(v, stmt))
	})
	for _, v := range m.Free(stmt) {
		value := m.Initializer(v)
		filled := value != nil && !motion.IsPlain(v.Type()) && motion.Anew(m.Editor, value) && m.handedOn(stmt, v)
		if filled || m.AssignedIn(stmt, v) {
			changed = append(changed, v)
		}
	}
	return changed
}

// source returns the part of a statement that gives a variable its value.
func (m *move) source(v *types.Var, stmt ast.Stmt) ast.Node {
	if value := m.Initializer(v); value != nil {
		return value
	}
	return stmt
}

func (m *move) handedOn(stmt ast.Stmt, v *types.Var) bool {
	return slices.ContainsFunc(m.UsesIn(stmt, v), func(id *ast.Ident) bool {
		_, passed := m.Parent(id).(*ast.CallExpr)
		return passed
	})
}

// startsAfresh reports whether a variable that a statement changes owes nothing to an earlier
// attempt. Where that takes its declaration, the declaration moves too.
func (m *move) startsAfresh(v *types.Var, stmt ast.Stmt) bool {
	if edit.Declares(stmt, v) || edit.IsError(v.Type()) {
		return true
	}
	decl := m.Stmt(m.Definition(v))
	if m.isBlank(decl, v) && m.Parent(decl) == m.Parent(stmt) && !slices.ContainsFunc(m.Uses(v), func(id *ast.Ident) bool {
		return id.Pos() < stmt.Pos() || id.Pos() > m.Body.End()
	}) {
		m.taken = append(m.taken, decl)
		return true
	}
	use := m.UsesIn(stmt, v)[0]
	if _, scalar := v.Type().Underlying().(*types.Basic); scalar && stmt == m.load && operand(m.Attempt, use) != ast.Expr(use) {
		return true // scanned into
	}
	assign := motion.Overwrite(m.Editor, use)
	return assign == stmt || assign != nil && m.Parent(assign) == stmt
}

// isBlank reports whether a statement declares only this variable, with a value that can be made again.
func (m *move) isBlank(decl ast.Stmt, v *types.Var) bool {
	switch decl := decl.(type) {
	case *ast.AssignStmt:
		return len(decl.Lhs) == 1 && motion.Anew(m.Editor, decl.Rhs[0])
	case *ast.DeclStmt:
		value := m.Initializer(v)
		return len(m.Declared(decl)) == 1 && (value == nil || motion.Anew(m.Editor, value))
	}
	return false
}

// overtakes reports whether a statement that stays can come before those taken so far.
func (m *move) overtakes(stmt ast.Stmt) bool {
	for _, v := range slices.Concat(m.Free(stmt), m.Declared(stmt)) {
		switch {
		case !m.AssignedIn(stmt, v):
		case edit.IsError(v.Type()):
			delete(m.derived, v)
		case slices.ContainsFunc(m.taken, func(earlier ast.Stmt) bool { return m.Mentions(earlier, v) }):
			return false
		}
	}
	if len(m.Escapes(m.taken...)) == 0 || m.OnlyReads(stmt) && (!m.finishesEarly() || len(m.Escapes(stmt)) == 0) {
		return true
	}
	// The statement must not run when an earlier check says no, so those checks are made here as well.
	m.copied = slices.Clone(m.taken)
	return m.object != nil && !slices.ContainsFunc(m.taken, func(earlier ast.Stmt) bool {
		for v := range m.derived {
			if edits(m.Attempt, earlier, v) {
				return true
			}
		}
		return false
	})
}

// finishesEarly reports whether the statements taken can decide that there is nothing to write.
func (m *move) finishesEarly() bool {
	return slices.ContainsFunc(m.Escapes(m.taken...), func(exit ast.Stmt) bool { return !motion.Fails(m.Editor, exit) })
}

// newMove finds where code can go, or returns nil. In a transaction that is right after its start.
func (f fault) newMove(a *motion.Attempt) *move {
	m := &move{Attempt: a, derived: map[*types.Var]bool{}}
	write := motion.StepIn(f.site.Root.Decl, f.write)
	for outer := range a.Ancestors(write) {
		lit, ok := outer.(*ast.FuncLit)
		if !ok || edit.Holds(lit, a.Whole) || motion.Handle(a.Editor, lit) == nil {
			continue
		}
		if m.handle, m.Attempt = motion.Handle(a.Editor, lit), a.Within(lit); edit.Holds(a.Body, lit) && lit != a.Lit {
			inner := *a
			inner.Lit, inner.Body = lit, lit.Body
			m.Attempt = &inner
		}
		if m.Attempt == nil {
			return nil
		}
		return m
	}
	begin := f.repeat.OwnTx(f.repeat.Failed.Time)
	if begin == nil || a.Step(begin) == nil && a.Lit != nil && slices.ContainsFunc(a.Lit.Type.Params.List, func(field *ast.Field) bool {
		return edit.IsContext(a.Info.TypeOf(field.Type)) && a.Lit.Type.Params.NumFields() == 1
	}) {
		return m // no transaction, or one that the callback's context carries
	}
	if call, ok := a.Step(begin).(*ast.CallExpr); ok {
		if c := motion.Check(a.Editor, call); c.Stops(a.Editor) && c.Assign.Tok == token.DEFINE && a.Parent(c.Assign) == a.Body {
			// Only a deferred rollback also covers the returns that come with the code.
			if rollback, ok := a.Following(c.Test).(*ast.DeferStmt); ok && motion.IsTransaction(a.Info.TypeOf(c.Assign.Lhs[0])) {
				m.handle, m.after = a.Var(c.Assign.Lhs[0]), rollback
				return m
			}
		}
	}
	return nil
}
