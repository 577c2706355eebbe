package backoff

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
	"strings"
	"time"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/summary"
)

// pacer returns the call that a loop such as "for b.Ongoing()" has forgotten: the one
// method of b that takes nothing, returns nothing and pauses. It returns "" if there is none.
func (x fixer) pacer(loop ast.Stmt) string {
	head, ok := loop.(*ast.ForStmt)
	if !ok || head.Cond == nil {
		return ""
	}
	var calls []string
	for _, asked := range edit.Find[*ast.SelectorExpr](head.Cond) {
		v := x.Var(asked.X)
		if v == nil || v.Kind() != types.LocalVar {
			continue
		}
		for _, method := range typeutil.IntuitiveMethodSet(v.Type(), nil) {
			fn := method.Obj().(*types.Func)
			if fn.Signature().Params().Len() == 0 && fn.Signature().Results().Len() == 0 && x.onlyPauses(fn) {
				calls = append(calls, v.Name()+"."+fn.Name()+"()")
			}
		}
	}
	if len(calls) != 1 {
		return ""
	}
	return calls[0]
}

// onlyPauses asks the summaries about a method that no run has called.
func (x fixer) onlyPauses(method *types.Func) bool {
	for _, result := range x.Pass.ResultOf {
		if summaries, ok := result.(*summary.Result); ok && method.Pkg() != nil {
			name := strings.NewReplacer("(", "", ")", "", "*", "").Replace(method.FullName())
			does := summaries.Index(false).Callee(&ir.Node{Op: ir.FuncRef, Str: name, Aux: method.Pkg().Path(), Type: &ir.Type{Kind: ir.FuncKind}}).Actions()
			return does.Has(catalog.Pauses) && !does.Has(catalog.Remote)
		}
	}
	return false
}

// clearFlag moves the assignment that ends "first round" out of the branch that it keeps from running.
func (x fixer) clearFlag(body *ast.BlockStmt) bool {
	for _, stmt := range body.List {
		guard, ok := stmt.(*ast.IfStmt)
		if !ok || guard.Else != nil || guard.Init != nil {
			continue
		}
		test, opens := ast.Unparen(guard.Cond), true
		if not, ok := test.(*ast.UnaryExpr); ok && not.Op == token.NOT {
			test, opens = not.X, false
		}
		flag := x.Var(test)
		if flag == nil || len(x.Uses(flag)) != 2 || len(x.Writes(flag)) != 1 {
			continue
		}
		set, ok := x.Parent(x.Writes(flag)[0]).(*ast.AssignStmt)
		if ok && len(set.Lhs) == 1 && x.Parent(set) == guard.Body && x.Info.Types[set.Rhs[0]].Value == constant.MakeBool(opens) {
			x.InsertAfter(guard, x.Cut(set, set))
			return true
		}
	}
	return false
}

// startAboveZero mends a pause whose variable is still zero when a failure goes round. One
// that the loop multiplies gets a first value; any other is raised on the failure's way.
func (x fixer) startAboveZero() bool {
	_, body := x.Loop()
	x.pause = nil // it does not count as one
	place, found := x.failingRound()
	x.pause = x.policy.Repeat.Pause()
	timer := x.timer()
	if body == nil || timer == nil || x.Var(timer.Args[0]) == nil {
		return false
	}
	v := x.Var(timer.Args[0])
	declaration, ok := x.Stmt(x.Definition(v)).(*ast.DeclStmt)
	if !ok || len(x.Declared(declaration)) != 1 || x.Initializer(v) != nil || edit.Holds(body, declaration) {
		return false
	}
	if slices.ContainsFunc(edit.Find[*ast.AssignStmt](body), func(step *ast.AssignStmt) bool { return x.grows(step) && x.Var(step.Lhs[0]) == v }) {
		x.Replace(declaration, v.Name()+" := "+x.Duration(declaration.Pos(), firstPause))
		return x.limitGrowing(v, body, firstPause) && x.heedSignal()
	}
	if found {
		x.InsertAt(place, "if "+v.Name()+" == 0 {\n"+v.Name()+" = "+x.Duration(place.Pos(), time.Second)+"\n}")
	}
	return found && x.heedSignal()
}

// failingRound returns the place, with no pause before it, from which the failure went round.
func (x fixer) failingRound() (place edit.Place, ok bool) {
	places := slices.DeleteFunc(x.Rounds(), func(p edit.Place) bool {
		list, i := x.Siblings(p.Stmt)
		return slices.ContainsFunc(list[:i+1], func(stmt ast.Stmt) bool {
			_, conditional := stmt.(*ast.IfStmt)
			return !conditional && x.holdsPause(stmt)
		})
	})
	if len(places) == 1 {
		return places[0], true
	}
	// A jump ends the round, so the last question asked before it is that of its own guard.
	for _, e := range slices.Backward(x.policy.Repeat.WayRound()) {
		if e.Round != 1 || e.Branch == nil || e.Frame.Lit != x.site.Loop.Frame.Lit {
			continue
		}
		for _, p := range places {
			if !p.After && x.Parent(x.Parent(p.Stmt)) == e.Branch.Statement.Src && !slices.ContainsFunc(places, func(p edit.Place) bool { return p.After }) {
				return p, true
			}
		}
	}
	return edit.Place{}, false
}

func (x fixer) holdsPause(stmt ast.Stmt) bool {
	return x.pause != nil && edit.Holds(stmt, x.site.At(x.pause).Src) && x.Stmt(x.site.At(x.pause).Src) == stmt
}

// maxCopied is the most statements that are worth writing twice.
const maxCopied = 3

// pauseOnEveryWay repeats the loop's own pause, and the growth that follows it, before the jump that skips it.
func (x fixer) pauseOnEveryWay() bool {
	loop, body := x.Loop()
	place, ok := x.failingRound()
	if loop == nil || !ok {
		return false
	}
	list, i := x.Siblings(x.Stmt(x.site.At(x.pause).Src))
	if i < 0 || !x.Incidental(list[i]) && len(site.Path(x.pause)) < 2 {
		return false
	}
	end := i + 1
	for end < len(list) && x.Incidental(list[end]) && len(x.Escapes(list[end])) == 0 && slices.ContainsFunc(x.Free(list[i]), func(v *types.Var) bool { return x.AssignedIn(list[end], v) }) {
		end++
	}
	var copied []string
	for _, stmt := range list[i:end] {
		if !x.SameAt(stmt, place.Pos()) || len(x.Declared(stmt)) > 0 || len(edit.Find[*ast.BranchStmt](stmt)) > 0 {
			return false
		}
		// What the attempt has set, such as its response, may not be there on this way.
		for _, v := range x.Free(stmt) {
			if !edit.IsDuration(v.Type()) && !edit.IsError(v.Type()) && (edit.Holds(body, x.Definition(v)) || x.assignedByCall(body, v)) {
				return false
			}
		}
		copied = append(copied, x.Text(stmt))
	}
	x.InsertAt(place, strings.Join(copied, "\n"))
	return len(copied) <= maxCopied
}

func (x fixer) assignedByCall(body *ast.BlockStmt, v *types.Var) bool {
	return slices.ContainsFunc(x.Writes(v), func(id *ast.Ident) bool {
		assign, ok := x.Parent(id).(*ast.AssignStmt)
		return ok && edit.Holds(body, id) && !x.Pure(assign.Rhs[0])
	})
}
