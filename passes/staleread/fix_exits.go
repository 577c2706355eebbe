package staleread

import (
	"go/ast"
	"go/token"
	"go/types"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
)

// rewriteExit makes a way out of the moved code lead where it did before, and reports whether it can.
func (m *move) rewriteExit(exit ast.Stmt) bool {
	ret, returns := exit.(*ast.ReturnStmt)
	switch {
	case m.Lit == nil:
		return returns // a break or continue would now mean the retry's loop
	case returns && motion.Fails(m.Editor, ret):
		err := motion.LastResult(ret)
		text := m.failure(m.Text(err), motion.PassesOn(m.Editor, ret))
		m.Replace(ret, text)
		return text != "" && m.reportsFailure()
	case !m.sameAsSuccess(exit):
		return false
	case !returns || motion.Succeeds(m.Editor, ret):
		m.Replace(exit, m.result("nil", "true"))
		return m.result("nil", "true") != ""
	}
	// "if err != nil || done { return err }" serves both ways.
	text := m.failure(m.Text(motion.LastResult(ret)), true)
	m.Replace(ret, text)
	return text == "return "+m.Text(motion.LastResult(ret))
}

// failure returns a statement by which the attempt ends the retry with an error, or "" if the retry would go on.
// A failed load may be tried again by a retry that has a cap.
func (m *move) failure(err string, ofLoad bool) string {
	if m.Lit == nil {
		return m.ReturnError(m.Body.List[0], err)
	}
	if stop := m.stopMarker(); stop != "" {
		err = stop + "(" + err + ")"
	} else if m.Blind() && (!ofLoad || !m.Site.Policy().Bounded()) {
		return ""
	}
	return m.result(err, "false")
}

// stopMarker returns the function by which the callback tells its library not to repeat an error, or "" if none is called for.
func (m *move) stopMarker() string {
	for _, call := range edit.Find[*ast.CallExpr](m.Body) {
		if marker, ok := m.Marks(call); ok && !marker.Again {
			return m.Text(call.Fun)
		}
	}
	driver := m.Site.Loop.Driver
	if driver == nil || !m.Site.InRoot() || !m.Blind() || m.Parent(m.Lit) != m.Call() && m.Value(m.Callback()) != m.Lit {
		return ""
	}
	library := m.Callee(m.Call()).Pkg()
	for _, name := range library.Scope().Names() {
		if marker, ok := catalog.Find(catalog.Markers, library.Path()+"."+name); ok && !marker.Again {
			return m.Qualified(m.at(), library.Path(), name)
		}
	}
	return ""
}

// result returns the callback's return statement for an error, or "" if its other results have a meaning that is not known.
func (m *move) result(err, done string) string {
	results := m.Info.TypeOf(m.Lit).(*types.Signature).Results()
	if results.Len() == 0 || !edit.IsError(results.At(results.Len()-1).Type()) {
		return ""
	}
	var operands []string
	for i := range results.Len() - 1 {
		switch driver, t := m.Site.Loop.Driver, results.At(i).Type(); {
		case driver != nil && m.Site.InRoot() && driver.Protocol == catalog.Condition:
			operands = append(operands, done)
		case types.Identical(t, types.Typ[types.Bool]) && (driver == nil || !m.Site.InRoot()):
			return ""
		default:
			operands = append(operands, m.Zero(m.at(), t))
		}
	}
	return "return " + strings.Join(append(operands, err), ", ")
}

// reportsFailure reports whether the function goes on to return what the retry ends with.
func (m *move) reportsFailure() bool {
	call := m.Call()
	if call == nil {
		return len(edit.Find[*ast.ReturnStmt](m.Whole)) > 0 || m.Following(m.Whole) != nil
	}
	_, returned := m.Parent(call).(*ast.ReturnStmt)
	c := motion.Check(m.Editor, call)
	return returned || c.Err != nil && (c.Stops(m.Editor) || m.returnsError(m.Following(m.Whole), c.Err))
}

func (m *move) returnsError(stmt ast.Stmt, err *types.Var) bool {
	ret, ok := stmt.(*ast.ReturnStmt)
	return ok && len(ret.Results) > 0 && m.Mentions(motion.LastResult(ret), err)
}

// sameAsSuccess reports whether an early way out does just what follows a retry that succeeded.
func (m *move) sameAsSuccess(exit ast.Stmt) bool {
	call := m.Call()
	if call == nil || m.Value(m.Callback()) != m.Lit && !m.returnedThrough() {
		return false
	}
	ret, returns := exit.(*ast.ReturnStmt)
	if _, returned := m.Parent(call).(*ast.ReturnStmt); returned {
		return returns && len(ret.Results) == 1
	}
	c := motion.Check(m.Editor, call)
	last := m.Whole
	if c.OnFailure() != nil {
		last = c.Test
	}
	switch next := m.Following(last).(type) {
	case nil:
		branch, ok := exit.(*ast.BranchStmt)
		return ok && branch.Tok == token.CONTINUE && m.Target(branch) == m.Parent(m.Parent(last))
	case *ast.ReturnStmt:
		return returns && c.Err != nil && (len(next.Results) == 1 && (m.Var(next.Results[0]) == c.Err || motion.Succeeds(m.Editor, next)) ||
			m.Text(next) == m.Text(ret) && len(m.Free(ret)) == 0)
	}
	return false
}

// returnedThrough reports whether the body is that of a transaction which is all that the callback does.
func (m *move) returnedThrough() bool {
	callback, ok := m.Value(m.Callback()).(*ast.FuncLit)
	if !ok || len(callback.Body.List) != 1 {
		return false
	}
	ret, ok := callback.Body.List[0].(*ast.ReturnStmt)
	return ok && len(ret.Results) == 1 && m.Parent(m.Lit) == ret.Results[0]
}
