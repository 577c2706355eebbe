// Package motion helps fixes that move code into an attempt or out of it. What belongs here
// decides whether a move keeps the meaning: how often code runs, what it changes, how it
// fails, and which values and transactions it shares. Plain queries on syntax belong in edit.
package motion

import (
	"go/ast"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// Attempt is the syntax of what a retry repeats.
type Attempt struct {
	siteedit.Retry
	// Body is that of the loop, or of Lit if the retry is a call.
	Body *ast.BlockStmt
	Lit  *ast.FuncLit
	// Whole is the loop, or the statement that makes the call. First is the declaration
	// of Lit where that has a name, and otherwise Whole.
	Whole, First ast.Stmt
}

// Around returns the attempt in whose text an event starts, or nil if the root has no such text.
func Around(e *edit.Editor, s *site.Site, r *site.Repeat, event *sim.Event) *Attempt {
	a := &Attempt{Retry: siteedit.Retry{Editor: e, Site: s, Trace: r.Trace}}
	if loop, body := a.Loop(); loop != nil {
		a.Body, a.Whole, a.First = body, e.Stmt(loop), e.Stmt(loop)
		if s.Loop.Node.Is(ir.Goto) || a.Step(event) == nil {
			return nil
		}
		return a
	}
	call := a.Call()
	if call == nil {
		return nil
	}
	switch a.Whole = e.Stmt(call); a.Whole.(type) {
	case *ast.AssignStmt, *ast.ReturnStmt, *ast.ExprStmt, *ast.IfStmt:
		for _, arg := range call.Args {
			if lit, ok := e.Value(arg).(*ast.FuncLit); ok && StepIn(lit, event) != nil {
				return a.Within(lit)
			}
		}
	}
	return nil
}

// Within returns the attempt with a function literal as its body, or nil if anything else may call that.
func (a Attempt) Within(lit *ast.FuncLit) *Attempt {
	a.Lit, a.Body = lit, lit.Body
	if edit.Holds(a.Whole, lit) {
		a.First = a.Whole
		return &a
	}
	decl, ok := a.Parent(lit).(*ast.AssignStmt)
	if !ok || len(decl.Lhs) != 1 || a.Parent(decl) != a.Parent(a.Whole) || len(a.Uses(a.Var(decl.Lhs[0]))) != 1 {
		return nil
	}
	a.First = decl
	return &a
}

// Step returns the innermost node of the body that leads to an event, or nil.
func (a *Attempt) Step(e *sim.Event) ast.Node { return StepIn(a.Body, e) }

// StepIn returns the innermost node within outer that leads to an event, or nil.
func StepIn(outer ast.Node, e *sim.Event) ast.Node {
	for _, step := range slices.Backward(site.Path(e)) {
		if step != nil && edit.Holds(outer, step.Src) {
			return step.Src
		}
	}
	return nil
}

// Once reports whether the body, on its way to an event, runs once in an attempt and not once for each item.
func (a *Attempt) Once(e *sim.Event) bool {
	if a.Lit == nil {
		return true
	}
	frame := e.Frame
	for frame != nil && frame.Lit.Src != a.Lit {
		frame = frame.Parent
	}
	loop := a.Trace.Loops[0]
	for ; frame != nil && frame != loop.Frame && frame.Parent != nil; frame = frame.Parent {
		handedOn := frame.Lit != frame.Func.Lit && len(frame.Call.Kids) > 0 && frame.Call.Kids[0].Op == ir.FuncRef
		if handedOn && frame.Call != loop.Node && !a.transacts(frame.Call) && !a.takesTransaction(frame.Lit.Src) || inInnerLoop(frame, loop.Node) {
			return false
		}
	}
	return frame != nil
}

func (a *Attempt) transacts(call *ir.Node) bool {
	return slices.ContainsFunc(a.Trace.Events, func(e *sim.Event) bool {
		return e.Node == call && e.Does.Has(catalog.Transacts|catalog.Begins)
	})
}

func (a *Attempt) takesTransaction(n ast.Node) bool {
	lit, ok := n.(*ast.FuncLit)
	return ok && Handle(a.Editor, lit) != nil
}

func inInnerLoop(frame *sim.Frame, retry *ir.Node) bool {
	return frame.Parent.Lit.Contains(func(n *ir.Node) bool {
		holds := func(wanted *ir.Node) bool { return n.Contains(func(kid *ir.Node) bool { return kid == wanted }) }
		return (n.Op == ir.Loop || n.Op == ir.Range) && holds(frame.Call) && !holds(retry)
	})
}

// Iteration returns the innermost loop or callback below outer that can run a node many times, or nil.
func (a *Attempt) Iteration(outer, n ast.Node) ast.Node {
	for around := range a.Ancestors(n) {
		if around == outer {
			break
		}
		switch around.(type) {
		case *ast.ForStmt, *ast.RangeStmt:
			return around
		case *ast.FuncLit:
			call := a.Parent(around)
			if !a.takesTransaction(around) && !slices.ContainsFunc(a.Trace.Events, func(e *sim.Event) bool {
				return e.Does.Has(catalog.Transacts|catalog.Begins) && StepIn(outer, e) == call
			}) {
				return around
			}
		}
	}
	return nil
}

// Locks reports whether a node takes a mutex, so that what it touches may be shared.
func Locks(n ast.Node) bool {
	for inner := range ast.Preorder(n) {
		if selector, ok := inner.(*ast.SelectorExpr); ok && (selector.Sel.Name == "Lock" || selector.Sel.Name == "RLock") {
			return true
		}
	}
	return false
}

// Blind reports whether the retry repeats a failure that it does not recognize.
func (a *Attempt) Blind() bool { return slices.ContainsFunc(a.Site.Repeats, (*site.Repeat).Blind) }
