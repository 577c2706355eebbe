package losterror

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer makes one function return the error of its last attempt.
type fixer struct {
	siteedit.Retry
	fault
	// ret is the return that reports success.
	ret *ast.ReturnStmt
}

func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.trace}, f, siteedit.Src[*ast.ReturnStmt](e, f.exit.Node)}
	return x.ret != nil && slices.ContainsFunc([]func() bool{x.keepResult, x.returnFailure, x.keepAcrossRounds, x.recordLast, x.carryOutOfLoop}, e.Attempt)
}

// returned returns the operand that gives the return its error, or nil for a bare return.
func (x fixer) returned() ast.Expr {
	if len(x.ret.Results) == 0 {
		return nil
	}
	return x.ret.Results[len(x.ret.Results)-1]
}

func (x fixer) returnsNil() bool { return x.Info.Types[x.returned()].IsNil() }

// returnedVar returns the variable or named result that the return gives as its error, or nil.
func (x fixer) returnedVar() *types.Var {
	if operand := x.returned(); operand != nil {
		return x.Var(operand)
	}
	results := x.Func(x.ret).Signature.Results()
	return results.At(results.Len() - 1)
}

// keepResult uses the error of a retrying call that stands as a statement. It adds a
// return only where nothing but logging lies between the call and the function's own.
func (x fixer) keepResult() bool {
	call := siteedit.Src[*ast.CallExpr](x.Editor, x.site.Anchor())
	if call == nil {
		return false
	}
	stmt, dropped := x.Parent(call).(*ast.ExprStmt)
	signature, _ := x.Info.TypeOf(call.Fun).Underlying().(*types.Signature)
	if !dropped || signature == nil || !(&edit.Func{Signature: signature}).ReturnsError() {
		return false
	}
	blanks := strings.Repeat("_, ", signature.Results().Len()-1)
	if err := x.checkedAfter(stmt); err != nil {
		x.Insert(call.Pos(), blanks+err.Name()+" = ")
		return x.holdsNothing(err, stmt)
	}
	list, i := x.Siblings(stmt)
	last := slices.Index(list, ast.Stmt(x.ret))
	switch {
	case last < i || slices.ContainsFunc(list[i+1:last], func(between ast.Stmt) bool { return !x.Incidental(between) }):
		return false
	case last == i+1 && blanks == "" && len(x.ret.Results) == 1 && x.returnsNil() && !x.HasComments(call.End(), x.ret.End()):
		x.Insert(call.Pos(), "return ")
		x.ReplaceRange(call.End(), x.ret.End(), "")
	default:
		x.Insert(call.Pos(), "if "+blanks+"err := ")
		x.Insert(call.End(), "; err != nil {\n"+x.ReturnError(stmt, "err")+"\n}")
	}
	return true
}

// checkedAfter returns the variable of an "if err != nil" that follows a statement and leaves, or nil.
func (x fixer) checkedAfter(stmt ast.Stmt) *types.Var {
	if check, ok := x.Following(stmt).(*ast.IfStmt); ok && check.Init == nil && x.Leaves(check.Body) {
		if err := x.ComparedWithNil(check.Cond, token.NEQ); err != nil && edit.IsError(err.Type()) {
			return err
		}
	}
	return nil
}

// holdsNothing reports whether an error variable is nil before a statement, so that assigning to it loses nothing.
func (x fixer) holdsNothing(err *types.Var, stmt ast.Stmt) bool {
	return x.NilAt(edit.Place{Stmt: stmt}, err) == edit.IsNil ||
		x.StartsEmpty(err) && !slices.ContainsFunc(x.Writes(err), func(id *ast.Ident) bool { return id.Pos() < stmt.Pos() })
}

// caught returns the variables that take the retried errors, or nil if some error goes elsewhere.
func (x fixer) caught() (vars []*types.Var) {
	for _, r := range x.site.Repeats {
		if r.Made != nil || r.Plan.Status {
			continue
		}
		call := siteedit.Src[ast.Expr](x.Editor, x.site.At(r.Failed))
		if call == nil || x.Func(call).Node != x.Func(x.ret).Node {
			return nil
		}
		err := x.AssignedError(edit.Enclosing[*ast.AssignStmt](x.Editor, call))
		if err == nil {
			return nil
		}
		if !slices.Contains(vars, err) {
			vars = append(vars, err)
		}
	}
	return vars
}

// returnFailure puts the error at hand in the place of the nil with which an attempt gives up.
func (x fixer) returnFailure() bool {
	loop, _ := x.Loop()
	_, jumps := loop.(*ast.LabeledStmt)
	caught := x.caught()
	if len(caught) != 1 || !x.returnsNil() || loop != nil && !jumps && !edit.Holds(loop, x.ret) {
		return false
	}
	err := caught[0]
	x.Replace(x.returned(), err.Name())
	return x.Lookup(x.ret.Pos(), err.Name()) == err && x.NilAt(edit.Place{Stmt: x.ret}, err) != edit.IsNil && x.excusesNothing(x.ret, err)
}

// excusesNothing reports whether a way out is taken only on success or on giving up. One that
// picks out an error, as errors.Is(err, ErrExists) does, may count that error as success.
func (x fixer) excusesNothing(way ast.Stmt, err *types.Var) bool {
	known := x.NilAt(edit.Place{Stmt: way}, err)
	if known == edit.IsNil {
		return true
	}
	tested := false
	for outer := range x.Ancestors(way) {
		var conditions []ast.Expr
		switch outer := outer.(type) {
		case *ast.IfStmt:
			conditions = []ast.Expr{outer.Cond}
		case *ast.CaseClause:
			conditions = outer.List
		case *ast.SwitchStmt:
			if outer.Tag != nil {
				conditions = []ast.Expr{outer.Tag}
			}
		case *ast.TypeSwitchStmt:
			return false
		}
		for _, condition := range conditions {
			for _, alternative := range edit.Operands(condition, token.LOR) {
				for _, test := range edit.Operands(alternative, token.LAND) {
					if !x.Mentions(test, err) {
						continue
					}
					if _, negated := test.(*ast.UnaryExpr); !negated && x.ComparedWithNil(test, token.EQL) != err && x.ComparedWithNil(test, token.NEQ) != err {
						return false
					}
					tested = true
				}
			}
		}
	}
	return tested || known == edit.NotNil
}

// keepAcrossRounds moves "var err error" out of a loop that returns it before the round's call.
// Only that return sees the old value, as the next mention assigns in every round.
func (x fixer) keepAcrossRounds() bool {
	loop, body := x.Loop()
	err := x.returnedVar()
	if loop == nil || err == nil || !x.StartsEmpty(err) || !slices.Equal(x.caught(), []*types.Var{err}) {
		return false
	}
	decl := x.Stmt(x.Definition(err))
	if decl == nil || !edit.Holds(loop, decl) || x.Parent(decl) != body || len(x.Declared(decl)) != 1 || x.Lookup(loop.Pos(), err.Name()) != nil {
		return false
	}
	uses := slices.DeleteFunc(x.Uses(err), func(id *ast.Ident) bool { return edit.Holds(x.ret, id) })
	first, assigns := x.Parent(uses[0]).(*ast.AssignStmt)
	x.InsertBefore(loop, x.Cut(decl, decl))
	return assigns && x.AssignedError(first) == err && x.Parent(x.Stmt(first)) == body && x.ret.Pos() < first.Pos()
}

// recordLast sets the variable that is returned after the loop on the ways round that forget it.
// With no break, the return is reached only when the attempts have run out.
func (x fixer) recordLast() bool {
	loop, _ := x.Loop()
	last, caught := x.returnedVar(), x.caught()
	if loop == nil || last == nil || x.Following(loop) != x.ret || x.Broken(loop) || x.endsByFlag(loop) {
		return false
	}
	recorded := false
	for _, round := range x.Rounds() {
		err := x.Failure(round)
		if !slices.Contains(caught, err) || err == last || x.Lookup(round.Pos(), last.Name()) != last ||
			slices.ContainsFunc(x.OnTheWayTo(round), func(stmt ast.Stmt) bool {
				_, plain := stmt.(*ast.AssignStmt)
				return plain && edit.Holds(loop, stmt) && x.AssignedIn(stmt, last)
			}) {
			continue
		}
		x.InsertAt(x.BeforePause(round), last.Name()+" = "+err.Name())
		recorded = true
	}
	return recorded
}

// endsByFlag reports whether a loop's condition may also end it on success.
func (x fixer) endsByFlag(loop ast.Stmt) bool {
	header, ok := loop.(*ast.ForStmt)
	return ok && header.Cond != nil && slices.ContainsFunc(x.Free(header.Cond), func(v *types.Var) bool {
		basic, ok := v.Type().Underlying().(*types.Basic)
		return x.AssignedIn(header.Body, v) && (!ok || basic.Info()&types.IsNumeric == 0) && !edit.IsError(v.Type())
	})
}
