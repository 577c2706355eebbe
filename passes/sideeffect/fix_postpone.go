package sideeffect

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// postpone moves effects to where the attempt is known to have counted. The attempt only notes
// whether each is due, and with what, and forgets that when it starts again.
func postpone(a *motion.Attempt, faults []fault, withPreparation bool) bool {
	l := faults[0].landing(a)
	if l == nil || faults[0].failsAfterCommit() {
		return false
	}
	var text string
	for _, f := range faults {
		s := f.stepIn(a, l.scope)
		if s == nil || len(s.results()) > 0 || s.isPrecondition() || s.underLock(l.scope) {
			return false
		}
		if withPreparation {
			s.takePreparation()
		}
		moved, ok := s.postponeTo(l)
		if !ok || l.inAttempt && a.Blind() && s.mayFail() {
			return false // the effect's own failure must not run the committed transaction again
		}
		text += moved
	}
	return l.insert(text)
}

// failsAfterCommit reports whether a step after the transaction can fail, which would leave its work saved but its effect undone.
func (f fault) failsAfterCommit() bool {
	return f.begin != nil && slices.ContainsFunc(f.site.Repeats, func(r *site.Repeat) bool {
		return r.Plausible() && slices.ContainsFunc(r.Done(), func(e *sim.Event) bool { return e.Does.Has(catalog.Commits) && e.Tx != nil && e.Tx.Outer == nil })
	})
}

func (s *step) mayFail() bool {
	return slices.ContainsFunc(s.Escapes(s.stmts...), func(exit ast.Stmt) bool { _, returns := exit.(*ast.ReturnStmt); return returns })
}

// isPrecondition reports whether the transaction must not commit without the effect, as with a payment.
func (s *step) isPrecondition() bool {
	names := s.Text(s.node)
	if call, ok := s.node.(*ast.CallExpr); ok {
		names = s.Text(call.Fun)
	}
	if request := s.fault.effect.Request; request != nil {
		names += " " + request.URL
	}
	path := site.Path(s.fault.effect)
	for _, call := range path[max(slices.IndexFunc(path, s.holds), 0):] {
		names += " " + call.String()
	}
	return s.mayFail() && catalog.PreconditionWords.In(names)
}

// underLock reports whether a mutex is taken on the way to the step, which would not cover it elsewhere.
func (s *step) underLock(scope *ast.BlockStmt) bool {
	for _, stmt := range []ast.Stmt{s.first(), s.anchor} {
		for ; stmt != nil && (s.args != nil || edit.Holds(scope, stmt) && stmt != scope); stmt = s.Stmt(s.Parent(stmt)) {
			list, i := s.Siblings(stmt)
			if slices.ContainsFunc(list[:i], func(earlier ast.Stmt) bool {
				_, plain := earlier.(*ast.ExprStmt)
				return plain && motion.Locks(earlier)
			}) {
				return true
			}
			if s.Parent(stmt) == scope {
				break
			}
		}
	}
	return false
}

// takeCondition adds an if statement that holds only the step, provided that it reads the same at the landing.
func (s *step) takeCondition(l *landing) {
	guard, ok := s.Parent(s.Parent(s.first())).(*ast.IfStmt)
	if !ok || s.args != nil || s.ending() != nil || guard.Init != nil || guard.Else != nil || len(guard.Body.List) != len(s.stmts) ||
		s.Stmt(guard) != guard || !edit.Holds(l.scope, guard) || !s.Pure(guard.Cond) {
		return
	}
	settled := func(v *types.Var) bool {
		return all(s.Writes(v), func(id *ast.Ident) bool { return id.Pos() < guard.Pos() || id.Pos() > l.stmt.End() })
	}
	if s.SameAt(guard, l.at()) && all(s.Free(guard), settled) && len(edit.Find[*ast.SelectorExpr](guard.Cond)) == 0 && s.Iteration(l.scope, guard) == nil {
		s.stmts, s.anchor = []ast.Stmt{guard}, guard
	}
}

// postponeTo takes the step out, leaves a note of it, and returns the code that acts on the note.
func (s *step) postponeTo(l *landing) (string, bool) {
	s.takeCondition(l)
	operands, ok := s.operands()
	if !ok {
		return "", false
	}
	loop := s.Iteration(l.scope, s.anchor)
	spelling := map[ast.Expr]string{}
	var carried []operand
	for _, o := range operands {
		t, v := s.Info.TypeOf(o.value), motion.Root(s.Editor, o.value)
		changes := v != nil && slices.ContainsFunc(s.Writes(v), func(id *ast.Ident) bool {
			return !edit.AnyHolds(s.stmts, id) && edit.Holds(l.scope, id) && (id.Pos() > s.anchor.End() || loop != nil && !edit.Declares(loop, v) && edit.Holds(loop, id))
		})
		switch {
		case motion.IsTransaction(t):
			return "", false
		case s.SameAt(o.value, l.at()) && !changes:
			spelling[o.use] = s.Text(o.value)
		case edit.IsContext(t) && s.Context(l.at()) != "":
			spelling[o.use] = s.Context(l.at())
		case holdsResource(t) || changes && !motion.IsPlain(t):
			return "", false
		default:
			carried = append(carried, o)
		}
	}
	n := &note{step: s, landing: l, carried: carried, spelling: spelling}
	if loop != nil {
		return n.asList()
	}
	return n.asVariables()
}

// note is what an attempt leaves for the code that follows its success.
type note struct {
	*step
	landing *landing
	// carried are the operands that cannot be read after the success.
	carried  []operand
	spelling map[ast.Expr]string
}

// values returns the distinct carried values, and spells each use by the name that is chosen for its value.
func (n *note) values(choose func(value ast.Expr) string) (names []string, values []ast.Expr) {
	for _, o := range n.carried {
		i := slices.IndexFunc(values, func(x ast.Expr) bool { return n.Text(x) == n.Text(o.value) })
		if i < 0 {
			i, names, values = len(values), append(names, choose(o.value)), append(values, o.value)
		}
		n.spelling[o.use] = names[i]
	}
	return names, values
}

// nameOf returns a name for a value: its own, or that of its type where its own is a mere letter.
func (n *note) nameOf(value ast.Expr) string {
	name := catalog.Last(n.Text(value))
	if named := motion.Named(n.Info.TypeOf(value)); len(name) == 1 && named != nil {
		name = named.Name()
	}
	if name = edit.Lower(name); token.IsKeyword(name) {
		return name + "Value"
	}
	return name
}

func (n *note) asVariables() (string, bool) {
	l := n.landing
	names, values := n.values(func(value ast.Expr) string {
		return n.Fresh(l.at(), n.nameOf(value), "pending"+edit.Upper(n.nameOf(value)))
	})
	leave := ""
	for i, name := range names {
		l.declare(n.anchor, name, n.Info.TypeOf(values[i]))
		leave += name + " = " + n.Text(values[i]) + "\n"
	}
	text, ok := n.textAt(l.stmt, n.spelling)
	if !n.certain() {
		due := n.Fresh(l.at(), "should"+edit.Upper(n.verb()))
		l.declare(n.anchor, due, types.Typ[types.Bool])
		l.reset(due + " = false")
		leave, text = leave+due+" = true\n", "if "+due+" {\n"+text+"}\n"
	}
	return text, ok && n.remove(leave)
}

// certain reports whether every attempt that succeeds has passed the step.
func (n *note) certain() bool {
	for stmt := n.anchor; ; {
		block, ok := n.Parent(stmt).(*ast.BlockStmt)
		if !ok || !n.landing.commits && (!n.alwaysReaches(block, stmt) || n.maySkip(block, stmt)) {
			return false
		}
		if block == n.landing.scope {
			return true
		}
		// A transaction's callback is as good as a block, if its failure is the attempt's.
		call, ok := n.Parent(n.Parent(block)).(*ast.CallExpr)
		if _, literal := n.Parent(block).(*ast.FuncLit); !ok || !literal || !failsWith(n.Attempt, call) {
			return false
		}
		stmt = n.Stmt(call)
	}
}

// maySkip reports whether a block returns a named error before a statement, which a home-made helper may take for "nothing to do".
func (n *note) maySkip(block *ast.BlockStmt, stmt ast.Stmt) bool {
	return !n.Site.InRoot() && slices.ContainsFunc(n.Escapes(block.List[:slices.Index(block.List, stmt)]...), func(exit ast.Stmt) bool {
		ret, ok := exit.(*ast.ReturnStmt)
		return ok && !motion.PassesOn(n.Editor, ret) && n.CalleeName(motion.LastResult(ret)) == ""
	})
}

func (n *note) asList() (string, bool) {
	l := n.landing
	if len(n.carried) == 0 || len(edit.Find[*ast.DeferStmt](n.last())) > 0 || len(edit.Find[*ast.FuncLit](n.last())) > 0 && !n.GoAtLeast("go1.22") {
		return "", false
	}
	names, values := n.values(n.nameOf)
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return "", false
	}
	var list string
	item, element := names[0], n.Text(values[0])
	if len(values) == 1 {
		if n.Lookup(l.at(), item) != nil || n.Var(values[0]) == nil {
			item = n.Fresh(l.at(), item, "item")
		}
		n.values(func(ast.Expr) string { return item })
		list = n.Fresh(l.at(), plural(names[0]), "pending")
		l.declare(n.anchor, list, types.NewSlice(n.Info.TypeOf(values[0])))
	} else {
		item, list = n.Fresh(l.at(), "p", "item"), n.Fresh(l.at(), "pending")
		kind := n.Fresh(l.at(), n.verb()+"Args")
		var fields, elements []string
		for i, name := range names {
			fields, elements = append(fields, name+" "+n.Type(l.at(), n.Info.TypeOf(values[i]))), append(elements, n.Text(values[i]))
		}
		n.values(func(value ast.Expr) string { return item + "." + n.nameOf(value) })
		n.InsertBefore(l.above(n.anchor), fmt.Sprintf("type %s struct {\n%s\n}\nvar %s []%[1]s", kind, strings.Join(fields, "\n"), list))
		element = kind + "{" + strings.Join(elements, ", ") + "}"
	}
	l.reset(list + " = nil")
	text, ok := n.textAt(l.stmt, n.spelling)
	return fmt.Sprintf("for _, %s := range %s {\n%s}\n", item, list, text), ok && n.remove(fmt.Sprintf("%s = %s(%[1]s, %[3]s)\n", list, n.Builtin(n.anchor.Pos(), "append"), element))
}

func plural(name string) string {
	if len(name) == 1 || strings.ContainsAny(name[len(name)-1:], "sxyh") {
		return "pending"
	}
	return name + "s"
}
