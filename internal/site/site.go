// Package site finds the retries of a package and describes them.
package site

import (
	"go/ast"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
)

// Kind says what a loop that goes round after a failure is.
type Kind uint8

// The kinds, of which only the last is a retry.
const (
	// Other is a worker, stream, batch or search.
	Other Kind = iota
	// Varying tries again with other input: a new key, payload or target.
	Varying
	// Poll also goes round when nothing failed, until a condition holds.
	Poll
	// Off is a library call or a loop that was meant to retry, but makes one attempt at most.
	Off
	Retry
)

// Site is one loop, as reached from one place in a root function. The loop may be in
// the root itself, in a library, or in a helper that the root calls.
type Site struct {
	finder *Finder
	*sim.Target
	Loop *sim.Loop
	Kind Kind
	// Successes are the runs in which nothing failed, Stops those in which a failure
	// ended the loop, and Repeats those in which one went round.
	Successes, Stops []*sim.Trace
	Repeats          []*Repeat
	// Supplied is set when the root gave the loop its callback.
	Supplied bool

	plan     sim.Plan
	policies []*Policy
}

// InRoot reports whether the loop or library call stands in the root's own text.
func (s *Site) InRoot() bool { return s.Loop.Frame.Func == s.Root }

// Listed reports whether the root is where a reader would look for this retry.
func (s *Site) Listed() bool { return s.Kind == Retry && (s.InRoot() || s.Supplied) }

// Form names the way in which the site repeats.
func (s *Site) Form() string {
	switch n := s.Loop.Node; {
	case !s.InRoot():
		return "helper"
	case s.Loop.Driver != nil:
		return "library"
	case n.Op == ir.Lit:
		return "recursion"
	case n.Op == ir.Call:
		return "second try"
	case n.Is(ir.Goto):
		return "goto"
	case n.Op == ir.Range:
		return "range"
	}
	return "for"
}

// Anchor returns the node in the root that stands for the site: its loop, label or call.
func (s *Site) Anchor() *ir.Node {
	if s.InRoot() && s.Loop.Again != nil {
		return s.Locate(s.Loop.Again, s.Loop.AgainFrame)
	}
	return s.Node
}

// Name spells the site for a message.
func (s *Site) Name() string {
	switch s.Form() {
	case "helper", "library":
		return s.Node.String()
	case "recursion":
		return "the recursion of " + catalog.Last(s.Root.Name)
	case "second try":
		return "the second try"
	}
	return "the loop"
}

// At returns the innermost node in the root's text that leads to an event.
func (s *Site) At(e *sim.Event) *ir.Node { return s.Locate(e.Node, e.Frame) }

// Locate returns the innermost node in the root's text that leads to a node in a frame.
func (s *Site) Locate(n *ir.Node, frame *sim.Frame) *ir.Node {
	for ; frame != nil && n != nil; n, frame = frame.Call, frame.Parent {
		if frame.Func == s.Root {
			return n
		}
	}
	return s.Node
}

// Path returns the calls that lead from the root to an event, and its own node last.
func Path(e *sim.Event) []*ir.Node {
	path := []*ir.Node{e.Node}
	for frame := e.Frame; frame != nil && frame.Call != nil; frame = frame.Parent {
		path = append([]*ir.Node{frame.Call}, path...)
	}
	return path
}

// Describe spells an event for a message: "tx.Exec", or "smtp.SendMail (through w.sendOffer)".
func (s *Site) Describe(e *sim.Event) string {
	name := e.Node.String()
	if e.Implicit {
		name = "the " + e.Name + " of " + name
	} else if e.Kind == sim.Called && e.Callee != nil && catalog.Last(name) != e.Name {
		name = catalog.Short(e.Callee.Name) // a function value, called under another name
	}
	if at := s.At(e); at != e.Node && at != s.Node && at.String() != name {
		return name + " (through " + at.String() + ")"
	} else if at == s.Node && e.Frame.Func != s.Root && s.Loop != nil && e.Frame.Func != s.Loop.Frame.Func {
		return name + " (in " + catalog.Last(e.Frame.Func.Name) + ")"
	}
	return name
}

// Owns reports whether a node of this package lies in the root's text.
func (s *Site) Owns(n *ir.Node) bool {
	return n != nil && n.Src != nil && s.Root.Decl != nil && s.Root.Decl.Pos() <= n.Src.Pos() && n.Src.End() <= s.Root.Decl.End()
}

// Body returns the syntax of the attempt where the root has it: the loop's body, or the
// body of the function literal that the root supplies. Otherwise it returns nil.
func (s *Site) Body() *ast.BlockStmt {
	if s.InRoot() {
		switch loop := s.Loop.Node.Src.(type) {
		case *ast.ForStmt:
			return loop.Body
		case *ast.RangeStmt:
			return loop.Body
		}
	}
	for _, trace := range s.Successes {
		for _, e := range trace.Events {
			var outermost *ast.FuncLit
			for frame := e.Frame; e.Round > 0 && frame != nil && frame != trace.Loops[0].Frame; frame = frame.Parent {
				if lit, ok := frame.Lit.Src.(*ast.FuncLit); ok && frame.Func == s.Root {
					outermost = lit
				}
			}
			if outermost != nil {
				return outermost.Body
			}
		}
	}
	return nil
}

// Transaction returns the first call of an attempt that runs in a transaction, or
// begins one, and whether the attempt owns that transaction.
func (s *Site) Transaction() (first *sim.Event, owned bool) {
	for _, trace := range s.Successes {
		for _, e := range trace.Events {
			switch {
			case e.Round != 1 || e.Kind != sim.Called:
			case e.Does.Has(catalog.Begins) && e.Tx == nil:
				return e, true
			case e.Tx != nil && e.Tx.Born < trace.Begin && first == nil:
				first = e
			}
		}
	}
	return first, false
}

// Run runs a variation of one of the site's plans.
func (s *Site) Run(plan sim.Plan) *sim.Trace { return sim.Run(s.finder.index, plan) }

// Inner returns the same loop as seen from each function between the root and it.
func (s *Site) Inner() []*Site {
	var inner []*Site
	for frame := s.Loop.Frame; frame != nil && frame.Func != s.Root; frame = frame.Parent {
		if frame.Lit == frame.Func.Lit {
			for _, other := range s.finder.In(frame.Func) {
				if other.Loop.Node == s.Loop.Node {
					inner = append(inner, other)
				}
			}
		}
	}
	return inner
}

// Release drops the site's runs, which are most of the memory that an analysis holds.
func (s *Site) Release() {
	s.Successes, s.Stops, s.Repeats, s.policies = nil, nil, nil, nil
	s.Loop = &sim.Loop{Node: s.Loop.Node, Frame: outline(s.Loop.Frame)}
}

func outline(frame *sim.Frame) *sim.Frame {
	if frame == nil {
		return nil
	}
	return &sim.Frame{Parent: outline(frame.Parent), Func: frame.Func, Lit: frame.Lit}
}

// Near reports whether an event is the root's concern: it is at most the given number of
// calls below the root's text, and no part of the machinery of a helper that repeats the
// root's callback. Far from the root, a run's default values say little about real ones.
func (s *Site) Near(e *sim.Event, calls int) bool {
	for frame := e.Frame; frame != nil && calls >= 0; frame, calls = frame.Parent, calls-1 {
		if frame.Func == s.Root || frame.Supplied || e.Supplied {
			return true
		}
		if frame.Lit == s.Loop.Frame.Lit {
			return !s.Supplied
		}
	}
	return false
}

// InFile reports whether a node is in the file that holds the root.
func (s *Site) InFile(n *ir.Node) bool {
	return n != nil && n.Src != nil && s.Root.Decl != nil && s.finder.index.SameFile(n.Src, s.Root.Decl)
}
