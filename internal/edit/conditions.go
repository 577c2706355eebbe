package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
)

// Place is the gap before a statement of a list, or after it.
type Place struct {
	Stmt  ast.Stmt
	After bool
}

// Pos returns a position at which names mean what they do at the place.
func (p Place) Pos() token.Pos {
	if p.After {
		return p.Stmt.End()
	}
	return p.Stmt.Pos()
}

// InsertAt adds statements at a place.
func (e *Editor) InsertAt(p Place, text string) {
	if p.After {
		e.InsertAfter(p.Stmt, text)
	} else {
		e.InsertBefore(p.Stmt, text)
	}
}

// Operands returns the operands of a chain of one operator, such as a || b || c.
func Operands(x ast.Expr, op token.Token) []ast.Expr {
	if binary, ok := ast.Unparen(x).(*ast.BinaryExpr); ok && binary.Op == op {
		return append(Operands(binary.X, op), Operands(binary.Y, op)...)
	}
	return []ast.Expr{ast.Unparen(x)}
}

// Leaves reports whether control certainly does not run on past the end of the statements.
func (e *Editor) Leaves(stmts ...ast.Stmt) bool {
	if len(stmts) == 0 {
		return false
	}
	switch last := stmts[len(stmts)-1].(type) {
	case *ast.ReturnStmt:
		return true
	case *ast.BranchStmt:
		return last.Tok != token.FALLTHROUGH
	case *ast.BlockStmt:
		return e.Leaves(last.List...)
	case *ast.IfStmt:
		return last.Else != nil && e.Leaves(last.Body) && e.Leaves(last.Else)
	case *ast.ExprStmt:
		call, ok := last.X.(*ast.CallExpr)
		return ok && (e.Info.Types[call.Fun].IsBuiltin() && types.ExprString(call.Fun) == "panic" ||
			slices.Contains([]string{"os.Exit", "log.Fatal", "log.Fatalf", "log.Fatalln"}, e.CalleeName(call)))
	}
	return false
}

// Broken reports whether a break statement refers to a loop, switch or select.
func (e *Editor) Broken(stmt ast.Stmt) bool {
	return slices.ContainsFunc(Find[*ast.BranchStmt](stmt), func(b *ast.BranchStmt) bool { return b.Tok == token.BREAK && e.Target(b) == stmt })
}

// outcome is a condition and how it came out.
type outcome struct {
	cond  ast.Expr
	truth bool
}

// Nilness is what is known of an error.
type Nilness uint8

// The answers.
const (
	MaybeNil Nilness = iota
	IsNil
	NotNil
)

// NilAt returns what the conditions on the way to a place, within the innermost loop, say of
// an error variable. A predicate that accepts the error is taken to show that there is one.
func (e *Editor) NilAt(p Place, err *types.Var) Nilness {
	writes := e.Writes(err)
	if loop := Enclosing[*ast.ForStmt](e, p.Stmt); loop != nil { // its post statement runs before its condition
		writes = slices.DeleteFunc(writes, func(id *ast.Ident) bool { return loop != p.Stmt && Holds(loop.Post, id) })
	}
	for _, o := range e.outcomes(p) {
		stale := slices.ContainsFunc(writes, func(id *ast.Ident) bool { return o.cond.End() < id.Pos() && id.Pos() < p.Pos() })
		if known := e.implied(o.cond, o.truth, err); known != MaybeNil && !stale {
			return known
		}
	}
	return MaybeNil
}

func (e *Editor) implied(cond ast.Expr, truth bool, err *types.Var) Nilness {
	switch x := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		return e.implied(x.X, !truth, err)
	case *ast.CallExpr:
		if truth && slices.ContainsFunc(x.Args, func(arg ast.Expr) bool { return e.Var(arg) == err }) {
			return NotNil
		}
	case *ast.BinaryExpr:
		switch equal := (x.Op == token.EQL) == truth; {
		case x.Op == token.LAND || x.Op == token.LOR:
			left, right := e.implied(x.X, truth, err), e.implied(x.Y, truth, err)
			if both := (x.Op == token.LAND) == truth; both || left == right {
				return max(left, right)
			}
		case e.Var(x.X) != err:
		case e.Info.Types[x.Y].IsNil() && equal:
			return IsNil
		case e.Info.Types[x.Y].IsNil() || equal:
			return NotNil
		}
	}
	return MaybeNil
}

// outcomes lists the conditions that lead to a place, the nearest first.
func (e *Editor) outcomes(p Place) (found []outcome) {
	for n := ast.Node(p.Stmt); n != nil; n = e.Parent(n) {
		if stmt, ok := n.(ast.Stmt); ok {
			list, i := e.Siblings(stmt)
			if p.After && stmt == p.Stmt {
				i++
			}
			for _, earlier := range slices.Backward(list[:max(i, 0)]) {
				found = append(found, e.survived(earlier)...)
				if _, joins := earlier.(*ast.LabeledStmt); joins {
					return found
				}
			}
		}
		switch parent := e.Parent(n).(type) {
		case *ast.IfStmt:
			if n == parent.Body || n == parent.Else {
				found = append(found, outcome{parent.Cond, n == parent.Body})
			}
		case *ast.CaseClause:
			found = append(found, e.chosen(parent)...)
		case *ast.ForStmt:
			if parent.Cond != nil {
				found = append(found, outcome{parent.Cond, true})
			}
			return found
		case *ast.RangeStmt, *ast.FuncLit:
			return found
		}
	}
	return found
}

// survived lists what follows from getting past a statement.
func (e *Editor) survived(stmt ast.Stmt) (found []outcome) {
	switch stmt := stmt.(type) {
	case *ast.LabeledStmt:
		return e.survived(stmt.Stmt)
	case *ast.IfStmt:
		if e.Leaves(stmt.Body) {
			return append(e.survived(stmt.Else), outcome{stmt.Cond, false})
		}
		if e.Leaves(stmt.Else) {
			return []outcome{{stmt.Cond, true}}
		}
	case *ast.SwitchStmt:
		for _, clause := range stmt.Body.List {
			clause := clause.(*ast.CaseClause)
			if e.Broken(stmt) || !e.Leaves(clause.Body...) {
				break
			}
			found = append(found, caseOutcomes(stmt, clause, false)...)
		}
	}
	return found
}

// chosen lists what follows from entering a clause of a switch.
func (e *Editor) chosen(clause *ast.CaseClause) (found []outcome) {
	stmt, ok := e.Parent(e.Parent(clause)).(*ast.SwitchStmt)
	if !ok || slices.ContainsFunc(Find[*ast.BranchStmt](stmt), func(b *ast.BranchStmt) bool { return b.Tok == token.FALLTHROUGH }) {
		return nil
	}
	for _, other := range stmt.Body.List {
		if other == clause && len(clause.List) == 1 || other != clause && (other.Pos() < clause.Pos() || clause.List == nil) {
			found = append(found, caseOutcomes(stmt, other.(*ast.CaseClause), other == clause)...)
		}
	}
	return found
}

func caseOutcomes(stmt *ast.SwitchStmt, clause *ast.CaseClause, truth bool) (found []outcome) {
	for _, x := range clause.List {
		if stmt.Tag != nil {
			x = &ast.BinaryExpr{X: stmt.Tag, Op: token.EQL, Y: x}
		}
		found = append(found, outcome{x, truth})
	}
	return found
}
