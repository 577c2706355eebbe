package staleread

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
)

// apply writes head and the statements taken at the start of the attempt, and removes them above.
func (m *move) apply(head string) bool {
	moved := slices.DeleteFunc(slices.Clone(m.taken), func(stmt ast.Stmt) bool { return slices.Contains(m.copied, stmt) })
	text := head
	for i, stmt := range m.taken {
		lines, ok := m.rewritten(stmt)
		if !ok {
			return false
		}
		if i > 0 && m.blankAbove(stmt) {
			text += "\n"
		}
		text += lines
	}
	if !m.keepDeclared(moved) || !m.yieldNames() {
		return false
	}
	if m.after != nil {
		m.InsertAfter(m.after, text)
	} else {
		m.Prepend(m.Body, text)
	}
	m.deleteAll(moved)
	m.deleteAll(m.dropped)
	return true
}

func (m *move) at() token.Pos {
	if m.after != nil {
		return m.after.End()
	}
	return m.Body.Lbrace + 1
}

func (m *move) blankAbove(stmt ast.Stmt) bool {
	list, i := m.Siblings(stmt)
	start, _ := m.Extent(stmt, stmt)
	_, end := m.Extent(list[i-1], list[i-1])
	return end < start
}

// deleteAll removes neighbours together, with the blank lines between them.
func (m *move) deleteAll(stmts []ast.Stmt) {
	for len(stmts) > 0 {
		n := 1
		for n < len(stmts) && m.Following(stmts[n-1]) == stmts[n] && !m.detachedComment(stmts[n-1], stmts[n]) {
			n++
		}
		m.Delete(stmts[0], stmts[n-1])
		stmts = stmts[n:]
	}
}

func (m *move) detachedComment(before, after ast.Stmt) bool {
	_, end := m.Extent(before, before)
	start, _ := m.Extent(after, after)
	return m.HasComments(end, start)
}

// rewritten returns a statement as it must read in the attempt.
func (m *move) rewritten(stmt ast.Stmt) (text string, ok bool) {
	// The attempt's own context and error serve as well as the outer ones.
	alike := slices.DeleteFunc(m.Free(stmt), func(v *types.Var) bool {
		inner := m.Lookup(m.at(), v.Name())
		return inner == nil || !types.Identical(inner.Type(), v.Type()) || !edit.IsContext(v.Type()) && !edit.IsError(v.Type())
	})
	if !m.SameAt(stmt, m.at(), alike...) {
		return "", false
	}
	if assign, ok := stmt.(*ast.AssignStmt); ok && slices.Contains(m.copied, stmt) && len(assign.Lhs) > 1 && len(assign.Rhs) > 1 {
		return m.derivedPart(assign), true
	}
	pos, end := m.Extent(stmt, stmt)
	text = m.Capture(pos, end, func() {
		ok = m.redirect(stmt) && !slices.ContainsFunc(m.Escapes(stmt), func(exit ast.Stmt) bool { return !m.rewriteExit(exit) })
		m.declareBeside(stmt, m.staysOutside)
		m.takeAddresses(stmt)
	})
	return text, ok
}

// derivedPart returns the part of "a, b := x, y" that depends on the object.
func (m *move) derivedPart(assign *ast.AssignStmt) (text string) {
	for i, x := range assign.Lhs {
		if m.depends(assign.Rhs[i]) {
			text += m.Text(x) + " " + assign.Tok.String() + " " + m.Text(assign.Rhs[i]) + "\n"
			m.declared = append(m.declared, m.Text(x))
		}
	}
	return text
}

// redirect makes a statement read through the attempt's transaction. A load that does not is no cure.
func (m *move) redirect(stmt ast.Stmt) bool {
	if m.handle == nil {
		return true
	}
	pools := slices.DeleteFunc(motion.Pools(m.Editor, stmt, m.handle.Type()), func(x ast.Expr) bool { return m.derived[motion.Root(m.Editor, x)] })
	for _, pool := range pools {
		m.Replace(pool, m.handle.Name())
	}
	return len(pools) > 0 || stmt != m.load
}

// outlives reports whether a variable is set or read in the attempt and mentioned outside it too.
func (m *move) outlives(v *types.Var) bool {
	if edit.IsError(v.Type()) && !slices.ContainsFunc(m.Writes(v), func(id *ast.Ident) bool { return edit.Holds(m.Body, id) }) {
		return false
	}
	return v.Kind() == types.ResultVar || slices.ContainsFunc(m.Uses(v), func(id *ast.Ident) bool {
		return !edit.Holds(m.Body, id) && !edit.AnyHolds(m.taken, id) && (id.Pos() > m.First.Pos() || !edit.IsError(v.Type()) && len(m.copied) == 0)
	})
}

func (m *move) staysOutside(v *types.Var) bool {
	return m.outlives(v) || !edit.IsError(v.Type()) && !edit.AnyHolds(m.taken, m.Definition(v))
}

// declareBeside notes the names that a statement declares, and turns it into an assignment where it would repeat one or hide an outer variable.
func (m *move) declareBeside(stmt ast.Stmt, isOuter func(*types.Var) bool) {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.DEFINE {
		for _, v := range m.Declared(stmt) {
			m.declared = append(m.declared, v.Name())
		}
		return
	}
	var local []*types.Var
	hides := false
	for _, x := range assign.Lhs {
		switch v := m.Var(x); {
		case v == nil || v.Name() == "_":
		case isOuter(v):
			hides = true
		case !slices.Contains(m.declared, v.Name()) && (m.own(v.Name()) == nil || m.own(v.Name()).Pos() > m.at()):
			local = append(local, v)
			m.declared = append(m.declared, v.Name())
		}
	}
	if !hides && len(local) > 0 {
		return
	}
	m.SetToken(assign, token.ASSIGN)
	for _, v := range local {
		m.Insert(assign.Pos(), motion.Declaration(m.Editor, m.at(), v.Name(), v.Type()))
	}
}

// own returns what the attempt's outermost block, or its parameters, declare under a name, or nil.
func (m *move) own(name string) types.Object {
	if m.Lit != nil {
		return m.Info.Scopes[m.Lit.Type].Lookup(name)
	}
	return m.Info.Scopes[m.Body].Lookup(name)
}

// keepDeclared leaves declarations behind for the variables that the code outside the attempt still needs.
func (m *move) keepDeclared(moved []ast.Stmt) bool {
	for v := range m.derived {
		if v != m.object && !edit.IsError(v.Type()) && m.outlives(v) && !m.setWhenUsed(v) {
			return false
		}
	}
	for _, stmt := range moved {
		_, assigns := stmt.(*ast.AssignStmt)
		for _, v := range m.Declared(stmt) {
			switch {
			case v.Name() == "_":
			case !m.outlives(v):
				motion.Redeclare(m.Editor, v, stmt, append(slices.Clone(moved), m.Body))
			case !assigns:
				return false
			default:
				m.InsertBefore(m.First, motion.Declaration(m.Editor, m.First.Pos(), v.Name(), v.Type()))
			}
		}
	}
	return true
}

// setWhenUsed reports whether the code outside the attempt mentions a variable only where an attempt has set it.
func (m *move) setWhenUsed(v *types.Var) bool {
	from := m.Whole.End()
	switch call := m.Call(); {
	case m.Lit == nil:
	case m.finishesEarly():
		return false
	case motion.IsPlain(v.Type()): // after a failed load it is zero, which nothing trips over
		from = m.Body.End()
	case call != nil && motion.Check(m.Editor, call).Stops(m.Editor):
		from = motion.Check(m.Editor, call).Test.End()
	default:
		return false
	}
	return !slices.ContainsFunc(m.Uses(v), func(id *ast.Ident) bool {
		return m.taken[0].Pos() < id.Pos() && id.Pos() < from && !edit.Holds(m.Body, id) && !edit.AnyHolds(m.taken, id)
	})
}

// yieldNames makes the attempt's own declarations of an error give way to those now above them.
func (m *move) yieldNames() bool {
	for _, name := range m.declared {
		if own := m.own(name); own != nil && !edit.IsError(own.Type()) && !edit.AnyHolds(m.dropped, m.Definition(own)) {
			return false
		}
	}
	for _, stmt := range m.Body.List {
		assign, ok := stmt.(*ast.AssignStmt)
		if ok && assign.Tok == token.DEFINE && stmt.Pos() >= m.at() && !slices.Contains(m.dropped, stmt) &&
			!slices.ContainsFunc(m.Declared(stmt), func(v *types.Var) bool { return v.Name() != "_" && !slices.Contains(m.declared, v.Name()) }) {
			m.SetToken(assign, token.ASSIGN)
		}
	}
	return true
}
