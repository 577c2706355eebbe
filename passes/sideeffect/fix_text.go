package sideeffect

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
)

// operand is a value that a step takes from the code around it.
type operand struct {
	// use is its mention in the step, and value its spelling at the step's anchor.
	use, value ast.Expr
}

// operands lists what the step takes from outside. It reports false if the step also gives something back.
func (s *step) operands() (operands []operand, ok bool) {
	for _, v := range s.inputs() {
		if s.assigns(v) {
			return nil, false
		}
		for _, id := range s.Uses(v) {
			switch arg := s.args[v]; {
			case !edit.AnyHolds(s.stmts, id) || s.rollsBack(s.Stmt(id)):
			case s.args == nil:
				operands = append(operands, operand{s.fields(id), s.fields(id)})
			case arg == nil || len(s.Writes(v)) > 0 || !s.Pure(arg) || s.Info.Types[arg].Value == nil && s.Var(arg) == nil && s.fields(firstIdent(arg)) != arg:
				return nil, false
			default:
				operands = append(operands, operand{id, arg})
			}
		}
	}
	return operands, true
}

func firstIdent(x ast.Expr) ast.Expr {
	if names := edit.Find[*ast.Ident](x); len(names) > 0 {
		return names[0]
	}
	return x
}

// fields extends an expression by the fields that are selected from it.
func (s *step) fields(x ast.Expr) ast.Expr {
	if selector, ok := s.Parent(x).(*ast.SelectorExpr); ok && s.Info.Selections[selector] != nil && s.Info.Selections[selector].Kind() == types.FieldVal {
		return s.fields(selector)
	}
	return x
}

// rollsBack reports whether a statement only ends the transaction, which is over wherever the step goes.
func (s *step) rollsBack(stmt ast.Stmt) bool {
	calls := edit.Find[*ast.CallExpr](stmt)
	switch stmt.(type) {
	case *ast.ExprStmt, *ast.AssignStmt:
		return len(calls) == 1 && s.Callee(calls[0]) != nil && s.Callee(calls[0]).Name() == "Rollback"
	}
	return false
}

// textAt returns the step as it must read next to another statement, with its operands spelled as given.
func (s *step) textAt(place ast.Stmt, spelling map[ast.Expr]string) (text string, ok bool) {
	for _, stmt := range s.stmts {
		if !s.SameAt(stmt, place.Pos(), s.Free(stmt)...) {
			return "", false
		}
	}
	pos, end := s.Extent(s.first(), s.last())
	text = s.Capture(pos, end, func() {
		for use, name := range spelling {
			s.Replace(use, name)
		}
		for _, stmt := range s.stmts {
			for _, inner := range edit.Find[ast.Stmt](stmt) {
				if s.rollsBack(inner) {
					s.Delete(inner, inner)
				}
			}
		}
		s.scopeError(place)
		ok = all(s.Escapes(s.stmts...), func(exit ast.Stmt) bool { return s.redirect(exit, place) })
	})
	return strings.TrimSpace(text) + "\n", ok
}

// scopeError gives the call an error variable of its own, so that it needs none where it goes.
func (s *step) scopeError(place ast.Stmt) {
	c := s.checked()
	if c.Err == nil {
		return
	}
	s.SetToken(c.Assign, token.DEFINE)
	if c.Test != nil && c.Test.Init != nil || !all(c.Assign.Lhs, func(x ast.Expr) bool { return s.Var(x) == c.Err || s.Text(x) == "_" }) {
		return
	}
	s.Insert(c.Assign.Pos(), "if ")
	next := s.Following(c.Assign)
	comment := strings.TrimSpace(s.TextRange(c.Assign.End(), next.Pos()))
	head := "; " + c.Err.Name() + " != nil { " + comment
	if c.Test != nil {
		s.ReplaceRange(c.Assign.End(), c.Test.Body.Lbrace+1, head)
	} else {
		s.ReplaceRange(c.Assign.End(), next.End(), head+"\n"+s.ReturnError(place, c.Err.Name())+"\n}")
	}
}

// redirect makes a way out of the step return from the function that it moves to.
func (s *step) redirect(exit, place ast.Stmt) bool {
	ret, ok := exit.(*ast.ReturnStmt)
	if !ok {
		_, deferred := exit.(*ast.DeferStmt)
		return deferred
	}
	err := motion.LastResult(ret)
	switch {
	case ret == s.tail() && edit.Holds(ret, s.node):
		s.ReplaceRange(ret.Pos(), err.Pos(), "if err := ")
		_, end := s.Extent(ret, ret)
		s.ReplaceRange(ret.End(), end, "; err != nil { "+strings.TrimSpace(s.TextRange(ret.End(), end))+"\n"+s.ReturnError(place, "err")+"\n}")
	case ret == s.tail(): // scopeError has made it a test
	case motion.Succeeds(s.Editor, ret):
		s.Delete(ret, ret)
		return s.ending() != nil
	case !motion.Fails(s.Editor, ret):
		return false
	case s.Func(ret).Node != s.Func(place).Node:
		cause := s.Unmarked(err)
		s.ReplaceRange(ret.Pos(), cause.Pos(), strings.TrimSuffix(s.ReturnError(place, "_"), "_"))
		s.ReplaceRange(cause.End(), ret.End(), "")
	}
	return true
}

// ending returns the return statement that ends the step's function when the effect succeeds, or nil if the function goes on.
func (s *step) ending() *ast.ReturnStmt {
	choice, ok := s.last().(*ast.SelectStmt)
	if !ok {
		return s.tail()
	}
	var ending *ast.ReturnStmt
	for _, clause := range choice.Body.List {
		body := clause.(*ast.CommClause).Body
		if !s.Leaves(body...) {
			return nil
		}
		if last := body[len(body)-1]; motion.Succeeds(s.Editor, last) {
			ending = last.(*ast.ReturnStmt)
		}
	}
	return ending
}

// remove takes the step out and leaves other statements at its anchor.
func (s *step) remove(leave string) bool {
	if s.args != nil && leave != "" {
		s.InsertBefore(s.anchor, leave)
		leave = ""
	}
	if ret := s.ending(); ret != nil {
		if slices.ContainsFunc(ret.Results[:len(ret.Results)-1], func(x ast.Expr) bool { return !s.Pure(x) }) {
			return false
		}
		leave += s.TextRange(ret.Pos(), motion.LastResult(ret).Pos()) + "nil\n"
	}
	for _, stmt := range s.stmts {
		for _, v := range s.Declared(stmt) {
			if edit.IsError(v.Type()) {
				motion.Redeclare(s.Editor, v, stmt, s.stmts)
			}
		}
	}
	if leave != "" {
		pos, end := s.Extent(s.first(), s.last())
		s.ReplaceRange(pos, end, leave)
		return true
	}
	s.Delete(s.first(), s.last())
	return true
}
