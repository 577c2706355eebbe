package insidetx

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// simpleLoop is a loop that makes one operation and then only decides whether to go again.
type simpleLoop struct {
	stmt ast.Stmt
	op   *ast.AssignStmt
	err  *types.Var
	// success is the return or break that follows a nil error, and failure the return that
	// follows an error which is not retried, or nil.
	success ast.Stmt
	failure *ast.ReturnStmt
	// after holds the rest of the block.
	after []ast.Stmt
}

func (l *simpleLoop) breaks() bool {
	_, ok := l.success.(*ast.BranchStmt)
	return ok
}

// simpleLoop takes the site's loop apart, or returns nil.
func (x fixer) simpleLoop() *simpleLoop {
	stmt, body := x.Loop()
	list, i := x.Siblings(stmt)
	if stmt == nil || i < 0 || x.Parent(body) != stmt {
		return nil
	}
	failed := x.site.At(x.repeat.Failed).Src
	at := slices.IndexFunc(body.List, func(s ast.Stmt) bool { return edit.Holds(s, failed) })
	if at < 0 {
		return nil
	}
	l := &simpleLoop{stmt: stmt, op: operation(body.List[at]), after: list[i+1:]}
	if l.op == nil || !edit.Holds(l.op, failed) || x.AssignedError(l.op) == nil || !x.onlyDecides(stmt, l.op) ||
		slices.ContainsFunc(x.Free(l.op.Rhs[0]), func(v *types.Var) bool { return v.Pos() > stmt.Pos() }) {
		return nil
	}
	l.err = x.AssignedError(l.op)
	l.success = x.exitFor(body.List[at:], l.err, true)
	l.failure, _ = x.exitFor(body.List[at:], l.err, false).(*ast.ReturnStmt)
	if jump, ok := l.success.(*ast.BranchStmt); l.success == nil || ok && (jump.Tok != token.BREAK || x.Target(jump) != stmt) {
		return nil
	}
	for _, exit := range x.Escapes(stmt) {
		if ret, ok := exit.(*ast.ReturnStmt); exit != l.success && (!ok || !x.givesUp(ret)) {
			return nil
		}
	}
	if !l.breaks() && (x.Broken(stmt) || len(l.after) > 0 && !x.Leaves(l.after...) ||
		slices.ContainsFunc(l.after, func(s ast.Stmt) bool { return !x.Incidental(s) })) {
		return nil
	}
	return l
}

// onlyDecides reports whether a statement, apart from op and a final commit, does nothing
// that would be missed, and sets no variable that is read afterwards but for errors.
func (x fixer) onlyDecides(stmt ast.Stmt, op *ast.AssignStmt) bool {
	for _, n := range edit.Find[ast.Node](stmt) {
		switch n := n.(type) {
		case *ast.GoStmt, *ast.DeferStmt, *ast.SendStmt:
			return false
		case *ast.CallExpr:
			if ret := edit.Enclosing[*ast.ReturnStmt](x.Editor, n); !edit.Holds(op, n) && !x.Harmless(n) &&
				(ret == nil || x.NilAt(edit.Place{Stmt: ret}, x.AssignedError(op)) != edit.IsNil) {
				return false
			}
		case *ast.AssignStmt:
			if n != op && (!x.Incidental(n) || slices.ContainsFunc(n.Lhs, func(target ast.Expr) bool {
				v := x.Var(target)
				return v != nil && v.Pos() < stmt.Pos() && !edit.IsError(v.Type()) && x.UsedAfter(v, stmt)
			})) {
				return false
			}
		}
	}
	return true
}

// givesUp reports whether a return hands on an error that is at hand, and not one of its own that callers may look for.
func (x fixer) givesUp(ret *ast.ReturnStmt) bool {
	if len(ret.Results) == 0 {
		return true
	}
	last := ret.Results[len(ret.Results)-1]
	return !x.Info.Types[last].IsNil() && len(x.Free(last)) > 0 && !slices.ContainsFunc(edit.Find[*ast.Ident](last), func(id *ast.Ident) bool {
		v := x.Var(id)
		return v != nil && v.Kind() == types.PackageVar && edit.IsError(v.Type())
	})
}

// exitFor returns the jump that statements come to in the first round, with a nil error or with one that no predicate knows.
func (x fixer) exitFor(stmts []ast.Stmt, err *types.Var, succeeded bool) ast.Stmt {
	for _, stmt := range stmts {
		var taken []ast.Stmt
		switch stmt := stmt.(type) {
		case *ast.ReturnStmt, *ast.BranchStmt:
			return stmt
		case *ast.BlockStmt:
			taken = stmt.List
		case *ast.IfStmt:
			truth, known := x.truth(stmt.Cond, err, succeeded)
			switch {
			case !known && succeeded:
				return nil
			case known && truth:
				taken = stmt.Body.List
			case stmt.Else != nil:
				taken = []ast.Stmt{stmt.Else}
			}
		case *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt, *ast.ForStmt, *ast.RangeStmt:
			return nil
		case *ast.ExprStmt:
			if succeeded {
				return nil // it would be lost
			}
		}
		if exit := x.exitFor(taken, err, succeeded); exit != nil || succeeded && len(taken) > 0 {
			return exit
		}
	}
	return nil
}

func (x fixer) truth(cond ast.Expr, err *types.Var, succeeded bool) (truth, known bool) {
	switch cond := ast.Unparen(cond).(type) {
	case *ast.UnaryExpr:
		truth, known = x.truth(cond.X, err, succeeded)
		return !truth, known
	case *ast.CallExpr:
		return false, x.Mentions(cond, err)
	case *ast.BinaryExpr:
		if cond.Op != token.LAND && cond.Op != token.LOR {
			return succeeded == (cond.Op == token.EQL), x.Var(cond.X) == err && x.Info.Types[cond.Y].IsNil()
		}
		decisive := cond.Op == token.LOR
		left, leftKnown := x.truth(cond.X, err, succeeded)
		right, rightKnown := x.truth(cond.Y, err, succeeded)
		if leftKnown && left == decisive || rightKnown && right == decisive {
			return decisive, true
		}
		return !decisive, leftKnown && rightKnown
	}
	return false, false
}

// dropped returns what collapse takes away, and the parts of that which it writes anew.
func (l *simpleLoop) dropped(failure *ast.ReturnStmt) (dropped, kept []ast.Node) {
	dropped, kept = []ast.Node{l.stmt}, []ast.Node{l.op, l.success}
	if failure != nil {
		kept = append(kept, failure)
	}
	if !l.breaks() {
		for _, stmt := range l.after {
			dropped = append(dropped, stmt)
		}
	}
	return dropped, kept
}

// collapse replaces the loop with its first round. The operation's error is returned by
// failure, or as it is. With tidy, the settings that only the loop used go too.
func (x fixer) collapse(l *simpleLoop, failure *ast.ReturnStmt, tidy bool) bool {
	op, ok := x.restated(l.op, l.stmt)
	if failure != nil && (slices.ContainsFunc(x.Free(failure), func(v *types.Var) bool { return v.Pos() > l.stmt.Pos() && !edit.Holds(l.op, x.Definition(v)) }) ||
		!x.Mentions(failure, l.err)) {
		failure = nil
	}
	onFailure := x.ReturnError(l.stmt, l.err.Name())
	if failure != nil {
		onFailure = x.Text(failure)
	}
	text := op + "\nif " + l.err.Name() + " != nil {\n" + onFailure + "\n}"
	last := l.stmt
	switch {
	case l.breaks() && len(l.after) > 0 && x.checks(l.after[0], l.err):
		text = op
		ok = ok && !x.sharesWithHeader(l)
	case l.breaks():
		ok = ok && !slices.ContainsFunc(l.after, func(s ast.Stmt) bool { return x.readsLeftover(s, l) })
	case l.success == l.failure || x.Text(l.success) == "return nil" && onFailure == "return "+l.err.Name():
		if text = op + "\n" + onFailure; l.success == l.failure {
			text = op + "\n" + x.Text(l.success)
		}
	default:
		text += "\n" + x.Text(l.success)
	}
	if !l.breaks() && len(l.after) > 0 {
		last = l.after[len(l.after)-1]
	}
	pos, end := x.Extent(l.stmt, last) // the comment above speaks of the retry
	x.ReplaceRange(pos, end, text+"\n")
	if dropped, kept := l.dropped(failure); tidy {
		x.DeleteUnused(dropped, kept, x.isSetting)
	}
	return ok
}

// checks reports whether a statement deals with an error that may be there.
func (x fixer) checks(stmt ast.Stmt, err *types.Var) bool {
	if guard, ok := stmt.(*ast.IfStmt); ok {
		return guard.Init == nil && x.Text(guard.Cond) == err.Name()+" != nil" && x.Mentions(guard.Cond, err) && x.Leaves(guard.Body)
	}
	_, returns := stmt.(*ast.ReturnStmt)
	return returns && x.Mentions(stmt, err)
}

// sharesWithHeader reports whether the check after the loop quotes the loop's limit, which would no longer be true.
func (x fixer) sharesWithHeader(l *simpleLoop) bool {
	_, body := x.Loop()
	return slices.ContainsFunc(edit.Find[*ast.Ident](l.stmt), func(id *ast.Ident) bool {
		obj := x.Info.Uses[id]
		return id.Pos() < body.Pos() && obj != nil && obj != l.err && obj.Pkg() != nil && x.Mentions(l.after[0], obj)
	})
}

// readsLeftover reports whether a statement reads an error that only the rest of the loop sets.
func (x fixer) readsLeftover(stmt ast.Stmt, l *simpleLoop) bool {
	return slices.ContainsFunc(x.Free(stmt), func(v *types.Var) bool { return x.AssignedIn(l.stmt, v) && !x.AssignedIn(l.op, v) })
}

// dropRepeat deletes a loop or an if that only repeats the statement before it.
func (x fixer) dropRepeat() bool {
	stmt, _ := x.Loop()
	if x.site.Form() == "second try" && x.repeat.Again != nil {
		if again := siteedit.Src[ast.Node](x.Editor, x.site.At(x.repeat.Again)); again != nil {
			stmt, _ = x.Parent(x.Parent(x.Stmt(again))).(*ast.IfStmt)
		}
	}
	if guard, ok := stmt.(*ast.IfStmt); stmt == nil || ok && (guard == nil || guard.Else != nil) {
		return false
	}
	list, i := x.Siblings(stmt)
	if i < 1 {
		return false
	}
	first, ok := list[i-1].(*ast.AssignStmt)
	if !ok || operation(first) == nil || x.AssignedError(first) == nil {
		return false
	}
	for _, op := range edit.Find[*ast.AssignStmt](stmt) {
		same := op.Tok == token.ASSIGN && x.Text(op.Rhs[0]) == x.Text(first.Rhs[0]) &&
			slices.EqualFunc(op.Lhs, first.Lhs, func(a, b ast.Expr) bool { return x.Text(a) == x.Text(b) })
		if same && x.onlyDecides(stmt, op) && !slices.ContainsFunc(x.Escapes(stmt), func(exit ast.Stmt) bool {
			ret, ok := exit.(*ast.ReturnStmt)
			return !ok || !x.givesUp(ret)
		}) {
			x.Delete(stmt, stmt)
			x.DeleteUnused([]ast.Node{stmt}, nil, x.isSetting)
			return true
		}
	}
	return false
}
