package carryover

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fix starts each attempt from the state that the first one found, which changes nothing
// for a retry that succeeds at once. All that the attempt gathers is reset together: a list
// that starts over beside a total that does not would be a new fault.
func (f fault) fix(e *edit.Editor) bool {
	a := motion.Around(e, f.site, f.repeat, f.store)
	if a == nil || f.countsLastingWork() || motion.Locks(a.Body) {
		return false
	}
	places := f.places(a)
	start := f.start(a)
	if places == nil || start == nil || resumes(a, places) {
		return false
	}
	var resets strings.Builder
	for _, place := range places {
		// A field that is set on one branch of an object prepared above is often just scratch space.
		text := reset(a, place, start.Lbrace+1, f.accumulates || a.Var(place) != nil)
		if text == "" {
			return false
		}
		resets.WriteString(text + "\n")
	}
	e.Prepend(start, resets.String())
	return true
}

// countsLastingWork reports whether the failed attempt wrote outside a transaction, so that its tally may be true.
func (f fault) countsLastingWork() bool {
	return f.repeat.OwnTx(f.store.Time) == nil && slices.ContainsFunc(f.repeat.Done(), func(e *sim.Event) bool {
		return e.IsOperation() && e.Does.Has(catalog.Saves|catalog.Sends)
	})
}

// start returns the block that runs once at the start of each attempt, or nil. That is
// the helper's reset callback if it takes one, and otherwise the body, unless that runs for each item.
func (f fault) start(a *motion.Attempt) *ast.BlockStmt {
	if call := a.Call(); call != nil && f.callsReset() {
		signature, ok := a.Info.TypeOf(call.Fun).Underlying().(*types.Signature)
		for i, arg := range call.Args {
			if lit, _ := arg.(*ast.FuncLit); ok && lit != nil && i < signature.Params().Len() && namesReset(signature.Params().At(i).Name()) {
				return lit.Body
			}
		}
	}
	if a.Once(f.store) {
		return a.Body
	}
	return nil
}

func namesReset(name string) bool {
	return name != "" && catalog.Verbs[catalog.Verb(name)] == catalog.Rewinds
}

// callsReset reports whether the code between the root and the attempt calls a reset callback.
func (f fault) callsReset() bool {
	for frame := f.store.Frame; frame != nil; frame = frame.Parent {
		if frame.Func != f.site.Root && frame.Lit.Contains(func(n *ir.Node) bool {
			return n.Op == ir.Call && n.Kids[0].Op == ir.Var && namesReset(n.Kids[0].Str)
		}) {
			return true
		}
	}
	return false
}

// places returns the variables and fields to reset, in the order of their declarations, or nil if one is out of reach.
func (f fault) places(a *motion.Attempt) []ast.Expr {
	var places []ast.Expr
	add := func(place ast.Expr) {
		if !slices.ContainsFunc(places, func(other ast.Expr) bool { return a.Text(other) == a.Text(place) }) {
			places = append(places, place)
		}
	}
	own := f.place(a)
	if own == nil {
		return nil
	}
	add(own)
	for _, finding := range find(f.site, false) {
		if x := siteedit.Src[ast.Expr](a.Editor, finding.At); x != nil && edit.Holds(a.Body, x) && holder(a, x) != nil {
			add(holder(a, x))
		}
	}
	if loop := a.Iteration(a.Body, own); loop != nil || !a.Once(f.store) {
		for _, v := range a.Free(a.Body) {
			if uses := a.UsesIn(a.Body, v); isTally(a, v) && a.Iteration(a.Body, uses[0]) == loop {
				add(uses[0])
			}
		}
	}
	slices.SortStableFunc(places, func(x, y ast.Expr) int { return int(motion.Root(a.Editor, x).Pos() - motion.Root(a.Editor, y).Pos()) })
	return places
}

// place returns the variable or field, as the attempt spells it, that keeps the value, or nil.
func (f fault) place(a *motion.Attempt) ast.Expr {
	step, _ := a.Step(f.store).(ast.Expr)
	call, ok := step.(*ast.CallExpr)
	if !ok {
		return holder(a, step)
	}
	operands := call.Args
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok && a.Info.Selections[selector] != nil {
		operands = append([]ast.Expr{selector.X}, operands...)
	}
	if f.store.Kind == sim.Called && call == f.store.Node.Src {
		return holder(a, operands[0])
	}
	// A helper makes the change, so the place is the variable that was handed to it.
	for frame := f.store.Frame; frame != nil && frame.Call != nil; frame = frame.Parent {
		for i, arg := range frame.Args {
			if frame.Call.Src == call && len(frame.Args) == len(operands) && (f.store.Receiver.Within(arg) || arg.Kind == sim.Reference && arg.Parent == f.store.Receiver) {
				return holder(a, operands[i])
			}
		}
	}
	return nil
}

// holder returns the outer variable or field that an element or address belongs to, or nil.
func holder(a *motion.Attempt, x ast.Expr) ast.Expr {
	switch x := ast.Unparen(x).(type) {
	case *ast.IndexExpr:
		return holder(a, x.X)
	case *ast.UnaryExpr:
		return holder(a, x.X)
	case *ast.Ident, *ast.SelectorExpr, *ast.StarExpr:
		v := motion.Root(a.Editor, x)
		if v != nil && v.Kind() != types.PackageVar && v.Pos() < a.First.Pos() && len(edit.Find[*ast.IndexExpr](x)) == 0 {
			return x
		}
	}
	return nil
}

// isTally reports whether all that the attempt does with an outer variable is to add to it, and never on the way to a failure.
func isTally(a *motion.Attempt, v *types.Var) bool {
	if list, ok := v.Type().Underlying().(*types.Slice); v.Pos() > a.First.Pos() || ok && edit.IsError(list.Elem()) {
		return false
	}
	return !slices.ContainsFunc(a.UsesIn(a.Body, v), func(id *ast.Ident) bool {
		list, _ := a.Siblings(a.Stmt(id))
		return !adds(a, a.Stmt(id), v) || motion.Fails(a.Editor, list[len(list)-1])
	})
}

func adds(a *motion.Attempt, stmt ast.Stmt, v *types.Var) bool {
	switch stmt := stmt.(type) {
	case *ast.IncDecStmt:
		return motion.Root(a.Editor, stmt.X) == v
	case *ast.AssignStmt:
		call, _ := stmt.Rhs[0].(*ast.CallExpr)
		return len(stmt.Lhs) == 1 && motion.Root(a.Editor, stmt.Lhs[0]) == v &&
			(stmt.Tok == token.ADD_ASSIGN || call != nil && a.Text(call.Fun) == "append" && a.Text(call.Args[0]) == a.Text(stmt.Lhs[0]))
	}
	return false
}

// resumes reports whether other state, such as a cursor or a set of what was seen, lets an
// attempt skip the work of the one before. A reset would then lose that work.
func resumes(a *motion.Attempt, places []ast.Expr) bool {
	return slices.ContainsFunc(a.Free(a.Body), func(v *types.Var) bool {
		if v.Pos() > a.First.Pos() || edit.IsError(v.Type()) || slices.ContainsFunc(places, func(x ast.Expr) bool { return motion.Root(a.Editor, x) == v }) {
			return false
		}
		uses := a.UsesIn(a.Body, v)
		_, counts := a.Body.List[0].(*ast.IncDecStmt)
		_, filled := a.Parent(uses[0]).(*ast.UnaryExpr)
		return a.AssignedIn(a.Body, v) && motion.Overwrite(a.Editor, uses[0]) == nil && !filled && (!counts || a.Stmt(uses[0]) != a.Body.List[0]) &&
			slices.ContainsFunc(uses, func(id *ast.Ident) bool {
				return !adds(a, a.Stmt(id), v) && !slices.Contains(a.Writes(v), id)
			})
	})
}
