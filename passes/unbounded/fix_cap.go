package unbounded

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// maxExits is the most copies of the test that a fix may leave in a loop.
const maxExits = 3

// exit is a place where a loop can give up, and what it can say there.
type exit struct {
	edit.Place
	// err or response holds the failure; with both, it is the response if err is nil.
	err, response *types.Var
}

// capLoop counts attempts and returns the last error before the pause. Only paths that went
// round before are changed, and they now end in an error that is never nil.
func (x fixer) capLoop() bool {
	loop, _ := x.Loop()
	if !x.MayReturn() || !x.errorHeard(loop) || x.promisesForever(loop) || x.drainsQueue(loop) || x.pausesBriefly() {
		return false
	}
	if x.policy.Repeat.Failed.Callback && !x.Pauses(loop) {
		return false // nothing shows that a machine is being asked: it may be a prompt that waits for a person
	}
	exits, all := x.exits()
	if len(exits) == 0 || len(exits) > maxExits {
		return false
	}
	if !all || slices.ContainsFunc(x.site.Successes, func(t *sim.Trace) bool { return t.Rounds > 1 }) {
		return len(exits) == 1 && x.capFailuresInARow(exits[0])
	}
	header, _ := loop.(*ast.ForStmt)
	counter, first := x.headerCounter(header)
	limit := x.Fresh(loop.Pos(), "maxAttempts", "attemptLimit")
	declarations := fmt.Sprintf("const %s = %d", limit, attemptCap)
	var spent string
	switch {
	case counter != nil && !slices.ContainsFunc(exits, func(at exit) bool { return x.Lookup(at.Pos(), counter.Name()) != counter }):
		spent = counter.Name() + map[string]string{"0": "+1"}[first] + " >= " + limit
	case header != nil && header.Init == nil && header.Post == nil && header.Cond == nil:
		name := x.Fresh(loop.Pos(), "attempt", "try")
		x.Insert(header.Body.Lbrace, fmt.Sprintf("%s := 1; ; %[1]s++ ", name))
		spent = name + " >= " + limit
	default:
		name := x.Fresh(loop.Pos(), "attempts", "tries")
		declarations += "\n" + name + " := 0"
		spent = fmt.Sprintf("%s++; %[1]s >= %s", name, limit)
	}
	x.InsertBefore(loop, declarations)
	for _, at := range exits {
		x.giveUp(at, spent, limit)
	}
	return true
}

// drainsQueue reports whether an outer loop takes items off a channel or queue. Giving up
// would lose the item in hand and strand the rest.
func (x fixer) drainsQueue(loop ast.Node) bool {
	for outer := range x.Ancestors(loop) {
		switch outer := outer.(type) {
		case *ast.FuncLit:
			return false
		case *ast.RangeStmt:
			if _, ok := x.Info.TypeOf(outer.X).Underlying().(*types.Chan); ok {
				return true
			}
		case *ast.ForStmt:
			if outer.Post != nil && len(edit.Find[*ast.CallExpr](outer.Post)) > 0 {
				return true
			}
		}
	}
	return false
}

// pausesBriefly reports whether the usual cap would give up almost at once, where the code used to wait.
func (x fixer) pausesBriefly() bool {
	const brief = 20 * time.Millisecond
	pauses := x.policy.Pauses
	return len(pauses) > 0 && pauses[0] > 0 && pauses[0] < brief
}

// headerCounter returns the variable of a header such as "i := 0; ; i++" and its first value, 0 or 1.
func (x fixer) headerCounter(header *ast.ForStmt) (*types.Var, string) {
	if header == nil {
		return nil, ""
	}
	if step, ok := header.Post.(*ast.IncDecStmt); ok && step.Tok == token.INC {
		counter := x.Var(step.X)
		if start := x.Initializer(counter); start != nil && edit.Holds(header.Init, start) && len(x.Writes(counter)) == 1 {
			if first := x.Text(start); first == "0" || first == "1" {
				return counter, first
			}
		}
	}
	return nil, ""
}

// capFailuresInARow caps a loop that also goes round to make progress, as over pages. The
// count starts again once the failing step has passed.
func (x fixer) capFailuresInARow(at exit) bool {
	loop, body := x.Loop()
	guard, ok := x.Parent(x.Parent(at.Stmt)).(*ast.IfStmt)
	if !ok || at.err == nil || guard.Else != nil || x.Parent(guard) != body || !x.Leaves(guard.Body) {
		return false
	}
	limit, name := x.Fresh(loop.Pos(), "maxFailures", "failureLimit"), x.Fresh(loop.Pos(), "failures", "failuresInARow")
	x.InsertBefore(loop, fmt.Sprintf("const %s = %d\n%s := 0", limit, attemptCap, name))
	x.giveUp(at, fmt.Sprintf("%s++; %[1]s >= %s", name, limit), limit)
	x.InsertAfter(guard, name+" = 0")
	return true
}

// exits returns the places from which a failure goes round, and whether nothing else does.
func (x fixer) exits() (exits []exit, all bool) {
	loop, body := x.Loop()
	if top := (edit.Place{Stmt: body.List[0]}); x.Parent(body) == loop && x.Failure(top) != nil {
		return []exit{{Place: top, err: x.Failure(top)}}, true // the loop's own condition is the failure
	}
	rounds := x.Rounds()
	for _, round := range rounds {
		if at, ok := x.exitAt(x.BeforePause(round), len(rounds) == 1); ok {
			exits = append(exits, at)
		}
	}
	return exits, len(exits) == len(rounds)
}

// exitAt finds the failure at a place. If it is the only way round, it is known to be one.
func (x fixer) exitAt(p edit.Place, only bool) (exit, bool) {
	if err := x.Failure(p); err != nil {
		return exit{Place: p, err: err}, true
	}
	if err := x.errorOfHeader(p); err != nil {
		return exit{Place: p, err: err}, true
	}
	failed := x.site.At(x.policy.Repeat.Failed).Src
	assign := edit.Enclosing[*ast.AssignStmt](x.Editor, failed)
	err, response := x.AssignedError(assign), x.Response(p)
	if err == nil {
		return exit{Place: p}, only
	}
	if response == nil || x.Var(assign.Lhs[0]) != response || x.Lookup(p.Pos(), err.Name()) != err {
		return exit{Place: p}, false
	}
	if x.NilAt(p, err) == edit.IsNil {
		return exit{Place: p, response: response}, true
	}
	sole := !slices.ContainsFunc(x.Writes(err), func(id *ast.Ident) bool { return assign.End() < id.Pos() && id.Pos() < p.Pos() })
	return exit{Place: p, err: err, response: response}, sole && assign.End() <= p.Pos()
}

// errorOfHeader brings the error of a preceding "if err := f(); err == nil { return }" into scope.
func (x fixer) errorOfHeader(p edit.Place) *types.Var {
	list, i := x.Siblings(p.Stmt)
	if !p.After {
		i--
	}
	if i < 0 {
		return nil
	}
	guard, ok := list[i].(*ast.IfStmt)
	if !ok || guard.Init == nil {
		return nil
	}
	var err *types.Var
	for _, id := range edit.Find[*ast.Ident](guard.Init) {
		if v, ok := x.Info.Defs[id].(*types.Var); ok && id.Name != "_" {
			if outer := x.Lookup(guard.Pos(), id.Name); outer != nil && slices.ContainsFunc(list, func(s ast.Stmt) bool { return x.Mentions(s, outer) }) {
				return nil
			}
			if edit.IsError(v.Type()) && x.NilAt(p, v) == edit.NotNil {
				err = v
			}
		}
	}
	if err != nil {
		x.ReplaceRange(guard.Pos(), guard.Cond.Pos(), x.Text(guard.Init)+"\nif ")
	}
	return err
}

// giveUp adds a return for when the attempts are spent. count is their number, or "" if it is not at hand.
func (x fixer) giveUp(at exit, spent, count string) {
	format, args := "giving up", ""
	if count != "" {
		format, args = "giving up after %d attempts", ", "+count
	}
	maker := x.Qualified(at.Pos(), "fmt", "Errorf")
	switch {
	case at.err != nil:
		format, args = format+": %w", args+", "+at.err.Name()
	case at.response != nil:
		format, args = format+": %s", args+", "+at.response.Name()+".Status"
	case count == "":
		maker = x.Qualified(at.Pos(), "errors", "New")
	}
	leave := x.ReturnError(at.Stmt, fmt.Sprintf("%s(%q%s)", maker, format, args))
	if at.err != nil && at.response != nil {
		leave = fmt.Sprintf("if %s == nil {\n%[1]s = %s(%s.Status)\n}\n%s", at.err.Name(), x.Qualified(at.Pos(), "errors", "New"), at.response.Name(), leave)
	}
	x.InsertAt(at.Place, fmt.Sprintf("if %s {\n%s\n}", spent, leave))
}

// skipFailedItem turns a continue that was meant for an outer loop into a way out of the
// inner one. The branch shows that meaning: it does not wait, and it marks the whole job as
// failed for good, which a retry would not do.
func (x fixer) skipFailedItem() bool {
	loop, _ := x.Loop()
	outer, ok := x.Parent(x.Parent(loop)).(*ast.RangeStmt)
	if !ok || outer.Body.List[len(outer.Body.List)-1] != loop {
		return false
	}
	for _, round := range x.Rounds() {
		jump, ok := round.Stmt.(*ast.BranchStmt)
		if !ok || x.Failure(round) == nil {
			continue
		}
		branch, _ := x.Siblings(jump)
		if !x.inSwitch(jump, loop) && !slices.ContainsFunc(branch, func(s ast.Stmt) bool { return x.Pauses(s) }) &&
			slices.ContainsFunc(branch, func(s ast.Stmt) bool { return x.marksFailed(s, outer) }) {
			x.Replace(jump, "break")
			return true
		}
	}
	return false
}

func (x fixer) inSwitch(n ast.Node, loop ast.Stmt) bool {
	clause, comm := edit.Enclosing[*ast.CaseClause](x.Editor, n), edit.Enclosing[*ast.CommClause](x.Editor, n)
	return clause != nil && edit.Holds(loop, clause) || comm != nil && edit.Holds(loop, comm) ||
		edit.Enclosing[*ast.ForStmt](x.Editor, n) != loop
}

// marksFailed reports whether a statement is the only one in a loop to set a variable that the function returns.
func (x fixer) marksFailed(stmt ast.Stmt, loop ast.Stmt) bool {
	assign, ok := stmt.(*ast.AssignStmt)
	if !ok || assign.Tok != token.ASSIGN || len(assign.Lhs) != 1 {
		return false
	}
	v := x.Var(assign.Lhs[0])
	return v != nil && v.Pos() < loop.Pos() &&
		!slices.ContainsFunc(x.Uses(v), func(id *ast.Ident) bool { return edit.Holds(loop, id) && !edit.Holds(stmt, id) }) &&
		slices.ContainsFunc(edit.Find[*ast.ReturnStmt](x.Func(loop).Body), func(ret *ast.ReturnStmt) bool { return x.Mentions(ret, v) })
}

// leaveWhenSpent returns the error of a wait that says its allowance is used up, where the loop only logs it.
func (x fixer) leaveWhenSpent() bool {
	loop, body := x.Loop()
	if !x.MayReturn() || !x.errorHeard(loop) {
		return false
	}
	for _, guard := range edit.Find[*ast.IfStmt](body) {
		if guard.Else != nil || len(guard.Body.List) == 0 || len(x.Escapes(guard)) > 0 || !x.Incidental(guard.Body) || x.Pauses(guard.Body) {
			continue
		}
		wait, _ := guard.Init.(*ast.AssignStmt)
		if list, i := x.Siblings(guard); wait == nil && i > 0 {
			wait, _ = list[i-1].(*ast.AssignStmt)
		}
		end := edit.Place{Stmt: guard.Body.List[len(guard.Body.List)-1], After: true}
		if wait == nil || len(wait.Lhs) != 1 || !x.Pauses(wait) || edit.Holds(wait, siteedit.Src[ast.Node](x.Editor, x.site.At(x.policy.Repeat.Failed))) {
			continue
		}
		if err := x.Failure(end); err != nil && err == x.Var(wait.Lhs[0]) {
			x.InsertAt(end, x.ReturnError(end.Stmt, err.Name()))
			return true
		}
	}
	return false
}
