package unbounded

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// stuckTest returns the comparison that never ends the retry, or nil.
func (x fixer) stuckTest() *ast.BinaryExpr {
	if x.policy.Stuck == nil {
		return nil
	}
	return siteedit.Src[*ast.BinaryExpr](x.Editor, x.policy.Stuck.Node)
}

// steps returns the statements that change a counter, if they all move it one way, and whether that is up.
func (x fixer) steps(counter *types.Var, within ast.Node) (steps []ast.Stmt, up, ok bool) {
	for _, id := range x.Writes(counter) {
		if !edit.Holds(within, id) {
			continue
		}
		var op token.Token
		switch step := x.Parent(id).(type) {
		case *ast.IncDecStmt:
			op, steps = step.Tok, append(steps, step)
		case *ast.AssignStmt:
			if x.Info.Types[step.Rhs[0]].Value != nil {
				op, steps = map[token.Token]token.Token{token.ADD_ASSIGN: token.INC, token.SUB_ASSIGN: token.DEC}[step.Tok], append(steps, step)
			}
		}
		if op == token.ILLEGAL || len(steps) > 1 && up != (op == token.INC) {
			return nil, false, false
		}
		up = op == token.INC
	}
	return steps, up, true
}

// stopPastLimit widens a test for equality that the counter has stepped over. Wherever the
// counter did meet the limit, it did so before passing it, so those runs stay as they are.
func (x fixer) stopPastLimit() bool {
	test := x.stuckTest()
	if test == nil || test.Op != token.EQL && test.Op != token.NEQ {
		return false
	}
	for i, operand := range []ast.Expr{test.X, test.Y} {
		counter := x.Var(operand)
		if counter == nil {
			continue
		}
		if steps, up, _ := x.steps(counter, x.Func(test).Body); len(steps) > 0 && x.steppedOver() {
			past := map[token.Token]string{token.EQL: "<=", token.NEQ: ">"}
			if up == (i == 0) {
				past = map[token.Token]string{token.EQL: ">=", token.NEQ: "<"}
			}
			x.ReplaceRange(test.OpPos, test.OpPos+2, past[test.Op])
			return true
		}
	}
	return false
}

// steppedOver reports whether the counter moves, and began at or before its limit. One that
// begins beyond it, such as -1, is somebody's way to ask for no limit.
func (x fixer) steppedOver() bool {
	var gaps []int64
	moved := false
	for _, e := range x.Trace.Events {
		if b := e.Branch; e.Node == x.policy.Stuck.Node && b != nil && b.X != nil {
			moved = moved || len(gaps) == 0 && max(b.X.Born, b.Y.Born) > x.Trace.Begin && len(b.X.From)+len(b.Y.From) > 0
			gaps = append(gaps, b.X.Int-b.Y.Int)
		}
	}
	if len(gaps) < 2 || gaps[0] == gaps[1] {
		return false
	}
	step, start := gaps[1]-gaps[0], gaps[0]
	if moved {
		start -= step
	}
	return start*step <= 0
}

// countThroughPointer gives a pointer receiver to a method that counts on a copy. Each value
// that it is called on is a local variable, so no count outlives the call that owns it.
func (x fixer) countThroughPointer() bool {
	loop, _ := x.Loop()
	if loop == nil {
		return false
	}
	for _, call := range edit.Find[*ast.CallExpr](loop) {
		fn := x.FuncOf(call.Fun)
		if fn == nil || !x.InFile(fn.Node) || fn.Signature.Recv() == nil {
			continue
		}
		decl, receiver := fn.Node.(*ast.FuncDecl), fn.Signature.Recv()
		if _, byValue := receiver.Type().Underlying().(*types.Struct); !byValue || decl.Name.IsExported() && types.Unalias(receiver.Type()).(*types.Named).Obj().Exported() ||
			!x.AssignedIn(fn.Body, receiver) || !x.onlyCalledOnLocals(decl.Name) {
			continue
		}
		if counter := x.Var(call.Fun.(*ast.SelectorExpr).X); counter.Pos() < loop.Pos() && !x.AssignedIn(loop, counter) {
			x.Insert(decl.Recv.List[0].Type.Pos(), "*")
			return true
		}
	}
	return false
}

// onlyCalledOnLocals also rules out an interface of the package that has the method.
func (x fixer) onlyCalledOnLocals(method *ast.Ident) bool {
	for id, obj := range x.Info.Defs {
		if other, ok := obj.(*types.Func); ok && id.Name == method.Name && other.Signature().Recv() != nil && types.IsInterface(other.Signature().Recv().Type()) && !x.InTest(id) {
			return false
		}
	}
	return !slices.ContainsFunc(x.Uses(x.Info.Defs[method]), func(use *ast.Ident) bool {
		call := x.callOf(use)
		if call == nil {
			return true
		}
		receiver := x.Var(call.Fun.(*ast.SelectorExpr).X)
		return receiver == nil || receiver.Kind() != types.LocalVar || types.Identical(receiver.Type(), types.NewPointer(x.Info.Defs[method].(*types.Func).Signature().Recv().Type()))
	})
}

// sumPauses repairs a loop that holds one pause, not the time spent, against its limit. The
// pauses stay as they are, and the limit is applied to the clock or to their sum.
func (x fixer) sumPauses() bool {
	loop, body := x.Loop()
	test := x.stuckTest()
	if loop == nil || test == nil || !edit.Holds(loop, test) {
		return false
	}
	for _, operand := range []ast.Expr{test.X, test.Y} {
		waited := x.Var(operand)
		if waited == nil || !edit.IsDuration(waited.Type()) || waited.Pos() > loop.Pos() || !x.AssignedIn(body, waited) ||
			!slices.ContainsFunc(edit.Find[*ast.CallExpr](body), func(call *ast.CallExpr) bool {
				return x.Mentions(call, waited) && x.Pauses(x.Stmt(call))
			}) {
			continue
		}
		if x.Attempt(func() bool { return x.accumulate(waited, test) }) {
			return true
		}
		start := x.Fresh(loop.Pos(), "start", "began")
		x.InsertBefore(loop, start+" := "+x.Qualified(loop.Pos(), "time", "Now")+"()")
		x.Replace(operand, x.Qualified(test.Pos(), "time", "Since")+"("+start+")")
		return true
	}
	return false
}

// accumulate splits a variable that is set anew in each round into the pause and the sum of the pauses.
func (x fixer) accumulate(waited *types.Var, test ast.Expr) bool {
	_, body := x.Loop()
	writes := x.Writes(waited)
	assign, ok := x.Parent(writes[0]).(*ast.AssignStmt)
	if !ok || len(writes) != 1 || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 || x.Stmt(assign) != assign || x.Info.Types[assign.Rhs[0]].Value != nil {
		return false
	}
	pause := x.Fresh(assign.Pos(), "pause", "delay")
	for _, use := range x.Uses(waited) {
		switch {
		case use == writes[0] || edit.Holds(test, use) || use.Pos() > body.End():
		case use.Pos() > assign.End() && edit.Holds(x.Parent(assign), use):
			x.Replace(use, pause)
		default:
			return false
		}
	}
	x.ReplaceRange(assign.Pos(), assign.TokPos+1, pause+" :=")
	x.InsertAfter(assign, waited.Name()+" += "+pause)
	return true
}

// hoistLimit moves a counter or deadline that each round makes anew to before the loop. Its
// first value does not depend on the loop, so the first round stays as it is.
func (x fixer) hoistLimit() bool {
	loop, body := x.Loop()
	if loop == nil || x.Parent(body) != loop {
		return false
	}
	for _, stmt := range body.List {
		declared := x.Declared(stmt)
		if len(declared) != 1 || !x.SameAt(stmt, loop.Pos()) || !x.startsLimit(declared[0]) || !x.decidesExit(declared[0]) ||
			slices.ContainsFunc(x.Free(stmt), func(v *types.Var) bool { return x.AssignedIn(loop, v) }) {
			continue
		}
		if x.Lookup(loop.Pos(), declared[0].Name()) == nil {
			x.InsertBefore(loop, x.Cut(stmt, stmt))
			return true
		}
	}
	return false
}

// startsLimit reports whether a variable begins as a constant that is then stepped, or as a reading of the clock.
func (x fixer) startsLimit(v *types.Var) bool {
	loop, _ := x.Loop()
	start := x.Initializer(v)
	if isInteger(v.Type()) {
		steps, _, _ := x.steps(v, loop)
		return len(steps) > 0 && (start == nil || x.Pure(start))
	}
	// The clock may also time one attempt, so the limit must be its only use.
	return start != nil && len(x.Uses(v)) == 1 && v.Type().String() == "time.Time" && x.Incidental(x.Stmt(start)) &&
		slices.ContainsFunc(edit.Find[*ast.CallExpr](start), func(call *ast.CallExpr) bool { return x.CalleeName(call) == "time.Now" })
}

func (x fixer) decidesExit(v *types.Var) bool {
	loop, _ := x.Loop()
	return slices.ContainsFunc(edit.Find[*ast.IfStmt](loop), func(guard *ast.IfStmt) bool { return x.Mentions(guard.Cond, v) && x.endsLoop(guard.Body) })
}

func (x fixer) endsLoop(block *ast.BlockStmt) bool {
	loop, _ := x.Loop()
	if !x.Leaves(block) {
		return false
	}
	jump, ok := block.List[len(block.List)-1].(*ast.BranchStmt)
	return !ok || jump.Tok == token.BREAK && x.Target(jump) == loop
}
