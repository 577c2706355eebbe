package sideeffect

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// step is a run of statements that has the effect, deals with its failure and does nothing else.
type step struct {
	*motion.Attempt
	fault fault
	// node is the call, send or go statement.
	node  ast.Node
	stmts []ast.Stmt
	// anchor is where the step happens in the code around it: its first statement, or the one that calls the helper which holds it.
	anchor ast.Stmt
	// args holds what that helper's parameters are given.
	args map[*types.Var]ast.Expr
}

// stepIn returns the step within a block, or in a helper that only this block calls, or nil.
func (f fault) stepIn(a *motion.Attempt, block *ast.BlockStmt) *step {
	node := motion.StepIn(block, f.effect)
	if node == nil {
		return nil
	}
	own := *a
	own.Trace = f.repeat.Trace
	if s := f.newStep(&own, node); s != nil {
		return s
	}
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	helper, callee := a.FuncOf(call.Fun), a.Callee(call)
	if helper == nil || callee == nil || callee.Exported() || !a.InFile(helper.Node) || len(a.Uses(callee)) != 1 || helper.Signature.Variadic() || !failsWith(a, call) {
		return nil
	}
	s := f.newStep(&own, motion.StepIn(helper.Body, f.effect))
	if s == nil || !s.alwaysRunsIn(helper.Body) {
		return nil
	}
	s.anchor, s.args = a.Stmt(call), map[*types.Var]ast.Expr{}
	if method, ok := call.Fun.(*ast.SelectorExpr); ok {
		s.args[helper.Signature.Recv()] = method.X
	}
	for i, arg := range call.Args {
		s.args[helper.Signature.Params().At(i)] = arg
	}
	return s
}

// failsWith reports whether the failure of a call is the failure of the function that makes it.
func failsWith(a *motion.Attempt, call *ast.CallExpr) bool {
	if ret, ok := a.Parent(call).(*ast.ReturnStmt); ok {
		return motion.LastResult(ret) == call
	}
	block := motion.Check(a.Editor, call).OnFailure()
	return block != nil && a.Leaves(block) && all(a.Escapes(block), func(exit ast.Stmt) bool { return motion.Fails(a.Editor, exit) })
}

func (f fault) newStep(a *motion.Attempt, node ast.Node) *step {
	if node == nil {
		return nil
	}
	s := &step{Attempt: a, fault: f, node: node, stmts: []ast.Stmt{a.Stmt(node)}}
	switch stmt := s.stmts[0].(type) {
	case *ast.GoStmt, *ast.SendStmt, *ast.ExprStmt:
	case *ast.SelectStmt:
		if !all(stmt.Body.List, func(clause ast.Stmt) bool { return s.onlyWaits(clause.(*ast.CommClause)) }) {
			return nil
		}
	case *ast.ReturnStmt:
		if !edit.Holds(motion.LastResult(stmt), node) || !edit.IsError(a.Info.TypeOf(motion.LastResult(stmt))) {
			return nil
		}
	default:
		if !s.takeChecks() {
			return nil
		}
	}
	// A loop that holds nothing else belongs to the step.
	if loop, ok := a.Parent(a.Parent(s.first())).(*ast.RangeStmt); ok && loop.Body != a.Body && len(loop.Body.List) == len(s.stmts) && a.Pure(loop.X) && s.tail() == nil {
		if _, isSlice := a.Info.TypeOf(loop.X).Underlying().(*types.Slice); isSlice {
			s.stmts = []ast.Stmt{loop}
		}
	}
	if s.anchor = s.first(); !s.alone() {
		return nil
	}
	return s
}

func (s *step) first() ast.Stmt { return s.stmts[0] }
func (s *step) last() ast.Stmt  { return s.stmts[len(s.stmts)-1] }

// onlyWaits reports whether a case of a select is the send, or gives up on it without taking a value.
func (s *step) onlyWaits(clause *ast.CommClause) bool {
	_, assigns := clause.Comm.(*ast.AssignStmt)
	return !assigns && all(clause.Body, s.OnlyReads)
}

// takeChecks adds the statements that test and release what the call returns.
func (s *step) takeChecks() bool {
	c := s.checked()
	if c.Assign == nil || c.Test != nil && c.OnFailure() == nil || c.Test == nil && s.first() != c.Assign {
		return false
	}
	s.stmts = c.Statements()
	if c.Test == nil && c.Err != nil {
		ret, ok := s.Following(c.Assign).(*ast.ReturnStmt)
		if !ok || s.Var(motion.LastResult(ret)) != c.Err {
			return false
		}
		s.stmts = append(s.stmts, ret)
		return true
	}
	response := s.Var(c.Assign.Lhs[0])
	for response != nil && response.Type().String() == "*net/http.Response" {
		next := s.Following(s.last())
		if _, returns := next.(*ast.ReturnStmt); next == nil || returns || !s.Mentions(next, response) {
			break
		}
		s.stmts = append(s.stmts, next)
	}
	return true
}

// checked returns how the call's error is taken, also where a method of its result gives that.
func (s *step) checked() motion.Checked {
	x, ok := s.node.(ast.Expr)
	if !ok {
		return motion.Checked{}
	}
	if method, ok := s.Parent(x).(*ast.SelectorExpr); ok {
		if call, ok := s.Parent(method).(*ast.CallExpr); ok && len(call.Args) == 0 {
			x = call
		}
	}
	return motion.Check(s.Editor, x)
}

// tail returns the statement by which the step hands its outcome back as that of its function, or nil.
func (s *step) tail() *ast.ReturnStmt {
	ret, _ := s.last().(*ast.ReturnStmt)
	return ret
}

// alone reports whether the step takes no part in the attempt's other work.
func (s *step) alone() bool {
	for _, stmt := range s.stmts {
		for _, e := range s.Events(stmt) {
			writes := e.IsOperation() && e.Does.Has(catalog.Saves|catalog.Begins) && !e.Does.Has(catalog.HTTP) && e.Key != s.fault.effect.Key
			if writes || e.Kind == sim.Stored && !s.setsError(e) || e.Key == s.fault.repeat.Failed.Key || e.Kind == sim.Called && e.Tx != nil && !e.Does.Has(catalog.RollsBack) {
				return false
			}
		}
	}
	for frame := s.fault.effect.Frame; frame != nil && slices.ContainsFunc(site.Path(&sim.Event{Node: frame.Lit, Frame: frame}), s.holds); frame = frame.Parent {
		if storesThroughParameter(frame.Lit) || slices.ContainsFunc(frame.Args, func(v *sim.Value) bool { return v.Tx != nil && !v.Type.Is(ir.Context) }) {
			return false
		}
	}
	return true
}

func (s *step) setsError(e *sim.Event) bool { return e.Node.Type != nil && e.Node.Type.Is(ir.Error) }

func (s *step) holds(n *ir.Node) bool { return n != nil && edit.AnyHolds(s.stmts, n.Src) }

func storesThroughParameter(lit *ir.Node) bool {
	return lit.Contains(func(n *ir.Node) bool {
		return n.Op == ir.Assign && slices.ContainsFunc(n.Kids[:n.Int], func(place *ir.Node) bool {
			root := place
			for root.Op == ir.Field || root.Op == ir.Index || root.Op == ir.Deref {
				root = root.Kids[0]
			}
			return root != place && root.Op == ir.Var && slices.ContainsFunc(lit.Kids[0].Kids, func(param *ir.Node) bool { return param.Int == root.Int })
		})
	})
}

// alwaysRunsIn reports whether a block cannot succeed without the step.
func (s *step) alwaysRunsIn(block *ast.BlockStmt) bool { return s.alwaysReaches(block, s.first()) }

func (s *step) alwaysReaches(block *ast.BlockStmt, stmt ast.Stmt) bool {
	i := slices.Index(block.List, stmt)
	return i >= 0 && all(s.Escapes(block.List[:i]...), func(exit ast.Stmt) bool {
		_, deferred := exit.(*ast.DeferStmt)
		return deferred || motion.Fails(s.Editor, exit)
	})
}

// takePreparation adds the statements above the step that only build its input.
func (s *step) takePreparation() {
	list, end := s.Siblings(s.first())
	own := s.stmts
	for start := end - 1; start >= 0 && s.OnlyReads(list[start]) && !slices.ContainsFunc(s.Events(list[start]), (*sim.Event).IsOperation); start-- {
		if group := slices.Concat(list[start:end], own); s.prepares(list[start:end], group) {
			s.stmts = group
		}
	}
	if s.args == nil {
		s.anchor = s.first()
	}
}

// prepares reports whether each statement makes, fills or checks a variable that only the group uses.
func (s *step) prepares(stmts, group []ast.Stmt) bool {
	private := func(v *types.Var) bool {
		return edit.AnyHolds(stmts, s.Definition(v)) && all(s.Uses(v), func(id *ast.Ident) bool { return edit.AnyHolds(group, id) })
	}
	for i, stmt := range stmts {
		if assign, ok := stmts[max(i-1, 0)].(*ast.AssignStmt); ok && i > 0 && motion.Check(s.Editor, assign.Rhs[0]).Test == stmt {
			continue
		}
		declared := slices.DeleteFunc(s.Declared(stmt), func(v *types.Var) bool { return edit.IsError(v.Type()) })
		if len(s.Escapes(stmt)) > 0 || !all(declared, private) || len(declared) == 0 && !slices.ContainsFunc(s.Free(stmt), private) {
			return false
		}
	}
	return true
}

// results returns the variables other than errors that the step declares for the code after it.
func (s *step) results() (results []*types.Var) {
	for _, stmt := range s.stmts {
		for _, v := range s.Declared(stmt) {
			if !edit.IsError(v.Type()) && !all(s.Uses(v), func(id *ast.Ident) bool { return edit.AnyHolds(s.stmts, id) }) {
				results = append(results, v)
			}
		}
	}
	return results
}

// inputs returns the variables from outside the step that it uses, errors that it sets aside.
func (s *step) inputs() (inputs []*types.Var) {
	for _, stmt := range s.stmts {
		for _, v := range s.Free(stmt) {
			if !edit.AnyHolds(s.stmts, s.Definition(v)) && !slices.Contains(inputs, v) && (!edit.IsError(v.Type()) || !s.assigns(v)) {
				inputs = append(inputs, v)
			}
		}
	}
	return inputs
}

func (s *step) assigns(v *types.Var) bool {
	return slices.ContainsFunc(s.Writes(v), func(id *ast.Ident) bool {
		switch s.Stmt(id).(type) {
		case *ast.AssignStmt, *ast.IncDecStmt, *ast.IfStmt:
			return edit.AnyHolds(s.stmts, id) && s.isTarget(id)
		}
		return false
	})
}

func (s *step) isTarget(id *ast.Ident) bool {
	assign := edit.Enclosing[*ast.AssignStmt](s.Editor, id)
	return edit.Enclosing[*ast.IncDecStmt](s.Editor, id) != nil || assign != nil && id.Pos() < assign.TokPos
}

// verb returns a word for what the step does, to name its variables by.
func (s *step) verb() string {
	if kind := s.fault.effect.SQL.Kind; kind == sqltext.Insert {
		return "insert"
	} else if kind != sqltext.None {
		return "update"
	}
	node := s.node
	if stmt, ok := s.Stmt(node).(*ast.GoStmt); ok {
		node = stmt.Call
	}
	if call, ok := node.(*ast.CallExpr); ok && s.Callee(call) != nil {
		return edit.Lower(s.Callee(call).Name())
	}
	if s.fault.effect.Kind == sim.Spawned {
		return "start"
	}
	return "send"
}

// holdsResource reports whether a value of this type may be of no use once the attempt has ended.
func holdsResource(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Signature, *types.Interface, *types.Chan:
		return true
	case *types.Slice: // embedded stores lend their bytes only to the transaction
		return types.Identical(under.Elem(), types.Typ[types.Byte])
	}
	return motion.IsTransaction(t) || edit.HasMethod(t, "Close") || edit.HasMethod(t, "Stop") || motion.Named(t) != nil && motion.Named(t).Pkg().Path() == "net/http"
}
