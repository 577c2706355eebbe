package freshkey

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer edits the key of one retry.
type fixer struct {
	siteedit.Repeated
	fault
	// twin is the second attempt's call.
	twin *sim.Event
}

func (f fault) fix(e *edit.Editor) bool {
	i := slices.IndexFunc(f.site.Repeats, func(r *site.Repeat) bool { return slices.Contains(r.Events, f.call) })
	if i < 0 {
		return false
	}
	repeat := f.site.Repeats[i]
	retry, ok := siteedit.Retry{Editor: e, Site: f.site, Trace: repeat.Trace}.Repeated()
	x := fixer{retry, f, repeat.Twin(f.call)}
	if !ok || !x.OncePerAttempt(f.site.At(f.call).Src) {
		return false
	}
	if f.source == nil {
		return x.deriveKey()
	}
	return x.makeKeyOnce()
}

// makeKeyOnce moves the making of the key to before the retry. The attempts must be
// one operation: under a shared key, the server would drop a second one.
func (x fixer) makeKeyOnce() bool {
	again, _ := site.Key(x.twin)
	if x.site.Kind != site.Retry || site.Compare(x.call, x.twin) >= site.Varied || x.key.Shape(x.call.Time) != again.Shape(x.twin.Time) {
		return false
	}
	made := x.maker()
	if made == nil || !x.drawsOnlyIn(made, x.key, x.call) || !x.drawsOnlyIn(made, again, x.twin) {
		return false
	}
	assign := x.Assignment(made)
	if assign != nil && assign.Tok == token.DEFINE && !x.isKey(made) {
		return false
	}
	return x.Attempt(func() bool { return x.dropSecondKey(assign) }) || x.Attempt(func() bool { return x.Hoist(assign) }) || x.nameKey(made)
}

// maker returns the widest expression around the source that only computes, from what all attempts share.
func (x fixer) maker() (widest ast.Expr) {
	for n := x.site.At(x.source).Src; x.OncePerAttempt(n); n = x.Parent(n) {
		part, ok := n.(ast.Expr)
		if _, pair := n.(*ast.KeyValueExpr); !ok || pair || !x.Invariant(part) || !x.computes(part) {
			break
		}
		if _, method := n.(*ast.SelectorExpr); method {
			continue
		}
		if !isPlain(x.Info.TypeOf(part)) {
			break
		}
		widest = part
	}
	return widest
}

// computes reports whether an expression neither reaches a server nor stores anything.
func (x fixer) computes(part ast.Expr) bool {
	return x.Incidental(&ast.ExprStmt{X: part}) && !slices.ContainsFunc(x.Events(part), func(e *sim.Event) bool {
		return e.Kind == sim.Stored || e.Kind == sim.Paused || e.Does.Has(catalog.Observes)
	})
}

// isPlain reports whether attempts can share a value of a type, as they could not a request or a buffer.
func isPlain(t types.Type) bool {
	switch under := t.Underlying().(type) {
	case *types.Basic, *types.Array:
		return true
	case *types.Pointer:
		_, basic := under.Elem().Underlying().(*types.Basic)
		return basic
	case *types.Tuple:
		return under.Len() == 2 && isPlain(under.At(0).Type()) && edit.IsError(under.At(1).Type())
	}
	return t.String() == "time.Time"
}

// drawsOnlyIn reports whether an attempt's key is drawn in an expression, and nowhere else.
func (x fixer) drawsOnlyIn(made ast.Expr, key *sim.Value, call *sim.Event) bool {
	inside, outside := false, false
	key.Walk(call.Time, func(v *sim.Value) bool {
		if v.Call != nil && v.Call.Round > 0 && v.Call.Does.Has(catalog.Random|catalog.Clock) {
			within := edit.Holds(made, x.site.At(v.Call).Src)
			inside, outside = inside || within, outside || !within
		}
		return true
	})
	return inside && !outside
}

// isKey reports whether a variable with this value can be meant for the key alone. A
// reading of the clock or a number may also time the attempt or spread its pauses.
func (x fixer) isKey(made ast.Expr) bool {
	t := x.Info.TypeOf(made)
	if basic, ok := t.Underlying().(*types.Basic); t.String() != "time.Time" && (!ok || basic.Info()&types.IsString != 0) {
		return true
	}
	return len(x.Uses(x.Var(x.Assignment(made).Lhs[0]))) == 1
}

// dropSecondKey deletes an attempt's copy of the statements that have already set the key before the retry.
func (x fixer) dropSecondKey(assign *ast.AssignStmt) bool {
	if assign == nil || x.Parent(assign) != x.Body {
		return false
	}
	before, start := x.Siblings(x.Stmt(x.Start))
	first := slices.IndexFunc(before[:start], func(stmt ast.Stmt) bool { return x.Text(stmt) == x.Text(assign) })
	if first < 0 || len(assign.Lhs) != 1 || !x.Steady(assign.Rhs[0], before[first].Pos()) {
		return false
	}
	if assign.Tok != token.DEFINE {
		x.Delete(assign, assign)
		return x.setsOnly(before[first], assign)
	}
	outer := x.Var(before[first].(*ast.AssignStmt).Lhs[0])
	if x.Reassigned(outer) || x.Reassigned(x.Var(assign.Lhs[0])) {
		return false
	}
	set, ok := x.Following(assign).(*ast.AssignStmt)
	if !ok || first+1 == start || x.Text(set) != x.Text(before[first+1]) || !x.setsOnly(before[first+1], set) {
		return false
	}
	x.Delete(assign, set)
	return len(x.Uses(outer)) == 1 // or it may be the key of another operation too
}

// setsOnly reports whether, after one assignment, nothing but its copy changes or uses the target before the retry.
func (x fixer) setsOnly(original ast.Stmt, repeated *ast.AssignStmt) bool {
	target := repeated.Lhs[0]
	return repeated.Tok == token.ASSIGN && len(repeated.Lhs) == 1 && x.SameAt(target, original.Pos()) && x.Steady(target, original.End()) &&
		!slices.ContainsFunc(x.Free(target), func(v *types.Var) bool {
			return slices.ContainsFunc(x.Uses(v), func(id *ast.Ident) bool { return original.End() < id.Pos() && id.Pos() < x.Start.Pos() })
		})
}

// nameKey puts the value in a new variable before the retry, and leaves the attempt to set it where it did.
func (x fixer) nameKey(made ast.Expr) bool {
	if _, several := x.Info.TypeOf(made).(*types.Tuple); several {
		return false
	}
	preferred := "idempotencyKey"
	if strings.HasSuffix(strings.ToLower(x.name), "token") {
		preferred = "clientToken"
	}
	name := x.Fresh(x.Start.Pos(), preferred, "operationKey")
	x.InsertBefore(x.Start, name+" := "+x.Text(made))
	x.Replace(made, name)
	return true
}
