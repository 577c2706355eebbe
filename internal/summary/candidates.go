package summary

import (
	"go/token"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// markCandidates flags what may be a retry in fn, and reports whether there is any.
// It is a cheap filter: only running a candidate tells whether it is one.
func (x *Index) markCandidates(fn *ir.Func) bool {
	m := marker{index: x, lastLink: 1 << 32}
	m.visit(fn.Lit, nil)
	m.recursion(fn)
	return m.found
}

type marker struct {
	index *Index
	found bool
	// lastLink numbers second tries, above the numbers of loops.
	lastLink int64
}

// maxLookBack is how many statements may lie between a first try and its repeat.
const maxLookBack = 8

// visit walks n; before holds the statements that precede it, nearest last.
func (m *marker) visit(n *ir.Node, before []*ir.Node) {
	switch n.Op {
	case ir.Lit:
		before = nil
	case ir.Block:
		before = slices.Clip(before)
		for i, kid := range n.Kids {
			m.visit(kid, before)
			if failingCall(kid) != nil && !givesUp(kid, n.Kids[i+1:]) {
				before = append(before[max(0, len(before)-maxLookBack):], kid)
			}
		}
		return
	case ir.Loop, ir.Range:
		if m.mayRetry(n) {
			n.Flags, m.found = n.Flags|ir.Candidate, true
			markLead(n, before)
		}
		before = nil
	case ir.If:
		m.secondTry(n, before)
	}
	for _, kid := range n.Kids {
		m.visit(kid, before)
	}
}

func (m *marker) mayRetry(loop *ir.Node) bool {
	if loop.Op == ir.Range && !ignoresItems(loop) || loop.Op == ir.Loop && walksItems(loop) {
		return false
	}
	var does catalog.Action
	tolerant, calls := false, false
	loop.Walk(func(n *ir.Node) bool {
		switch n.Op {
		case ir.Block:
			for i, kid := range n.Kids {
				if call := failingCall(kid); call != nil && m.canFail(call) && !givesUp(kid, n.Kids[i+1:]) {
					tolerant = true
				}
			}
		case ir.Call:
			if m.canFail(n) {
				calls = true
			} else if n.Kids[0].Op != ir.FuncRef && len(n.Kids[0].Type.Items) > 0 || n.Kids[0].Is(ir.Dynamic) && n.Type.Kind == ir.Bool {
				calls = true
			}
		case ir.Field:
			tolerant = tolerant || n.Str == "StatusCode" || n.Type.Is(ir.Error)
		case ir.If, ir.Loop:
			tolerant = tolerant || n.Kids[0].Contains(func(n *ir.Node) bool { return n.Op == ir.Call && m.canFail(n) })
		}
		if n.Op != ir.FuncRef || !m.index.Callee(n).Actions().Has(catalog.Remote) {
			does |= m.index.ownActions(n)
		}
		return n.Op != ir.Go
	})
	paced := does.Has(catalog.Pauses)
	if body := loop.Kids[2]; calls && body.Is(ir.Leaves) && body.Kids[len(body.Kids)-1].Op == ir.Return && (loop.Op == ir.Range || loop.Kids[1].Op == ir.Assign) {
		return true // it counts rounds that it may never make
	}
	return tolerant && (calls || paced || loop.Is(ir.Goto) || hasCall(loop)) || paced && (calls || m.hasRemoteCall(loop))
}

func hasCall(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool { return n.Op == ir.Call && n.Kids[0].Is(ir.Dynamic) })
}

func (m *marker) hasRemoteCall(n *ir.Node) bool {
	return n.Contains(func(n *ir.Node) bool { return n.Op == ir.FuncRef && m.index.Callee(n).Actions().Has(catalog.Remote) })
}

// canFail reports whether a call can fail in a way that a repeat might cure.
func (m *marker) canFail(call *ir.Node) bool {
	ref := call.Kids[0]
	if ref.Op != ir.FuncRef {
		return call.Type.Fallible()
	}
	callee := m.index.Callee(ref)
	does := callee.Actions()
	if callee.Func != nil && !callee.Func.Is(ir.Abstract) {
		return call.Type.Fallible() && (does.Has(catalog.Remote) || callee.Func.Is(ir.HigherOrder))
	}
	return (call.Type.Fallible() || does.Has(catalog.Carries)) && !does.Has(catalog.Pure|catalog.Observes|catalog.Closes|catalog.Random)
}

// ignoresItems reports whether a range loop only counts, or takes its pauses from a list.
func ignoresItems(loop *ir.Node) bool {
	operand, places := loop.Kids[0].Type, loop.Kids[1].Kids
	switch {
	case operand.IsInteger() || operand.Item(0).Is(ir.Duration|ir.Time) && operand.Kind != ir.Map:
		return true
	case operand.Kind == ir.FuncKind:
		return !slices.ContainsFunc(places, func(place *ir.Node) bool { return place.Op != ir.Nil && !place.Type.IsInteger() })
	}
	return len(places) == 0 && operand.Kind != ir.Map
}

// walksItems recognizes "for i := 0; i < len(items); i++" around items[i].
func walksItems(loop *ir.Node) bool {
	condition := loop.Kids[0]
	if condition.Op != ir.Binary || condition.Kids[0].Op != ir.Var || condition.Kids[1].Str != "len" {
		return false
	}
	return loop.Kids[2].Contains(func(n *ir.Node) bool {
		return n.Op == ir.Index && sameSyntax(n.Kids[1], condition.Kids[0]) && !n.Type.Is(ir.Duration)
	})
}

// failingCall returns the call whose results a statement assigns.
func failingCall(statement *ir.Node) *ir.Node {
	if statement.Op == ir.Assign && len(statement.Kids) == int(statement.Int)+1 && statement.Kids[statement.Int].Op == ir.Call {
		return statement.Kids[statement.Int]
	}
	return nil
}

// errorPlace returns where an assignment puts its call's error.
func errorPlace(assign *ir.Node) *ir.Node { return assign.Kids[assign.Int-1] }

// givesUp recognizes an assignment followed by "if err != nil { ...; return }".
func givesUp(assign *ir.Node, rest []*ir.Node) bool {
	if errorPlace(assign).Op == ir.Nil {
		return true
	}
	if len(rest) == 0 || rest[0].Op != ir.If {
		return false
	}
	test, then := rest[0].Kids[0], rest[0].Kids[1]
	return test.Op == ir.Binary && test.Token() == token.NEQ && test.Kids[1].Op == ir.Nil && sameSyntax(test.Kids[0], errorPlace(assign)) &&
		then.Is(ir.Leaves) && !then.Contains(func(n *ir.Node) bool {
		return n.Op == ir.Continue || n.Op == ir.Call && sameSyntax(n.Kids[0], failingCall(assign).Kids[0])
	})
}

// markLead finds a first try before the loop, whose error the loop goes on to replace.
func markLead(loop *ir.Node, before []*ir.Node) {
	for _, earlier := range slices.Backward(before) {
		first := failingCall(earlier)
		if first == nil || !first.Type.Fallible() || first.Is(ir.Lead) {
			continue
		}
		if loop.Contains(func(n *ir.Node) bool {
			again := failingCall(n)
			return again != nil && sameSyntax(again.Kids[0], first.Kids[0]) && sameSyntax(errorPlace(n), errorPlace(earlier))
		}) {
			first.Flags, first.Int = first.Flags|ir.Lead, loop.Int
			return
		}
	}
}

// secondTry finds a call that an If repeats, word for word, after testing its first results.
func (m *marker) secondTry(test *ir.Node, before []*ir.Node) {
	for _, earlier := range slices.Backward(before) {
		first := failingCall(earlier)
		if first == nil || first.Is(ir.Lead) || !m.canFail(first) || !slices.ContainsFunc(earlier.Kids[:earlier.Int], func(place *ir.Node) bool {
			return place.Op == ir.Var && test.Kids[0].Contains(func(n *ir.Node) bool { return sameSyntax(n, place) })
		}) {
			continue
		}
		test.Walk(func(n *ir.Node) bool {
			if n.Op == ir.Call && !first.Is(ir.Lead) && !n.Is(ir.Candidate) && sameSyntax(n, first) {
				m.lastLink++
				first.Flags, n.Flags = first.Flags|ir.Lead, n.Flags|ir.Candidate
				first.Int, n.Int, m.found = m.lastLink, m.lastLink, true
			}
			return n.Op != ir.Loop && n.Op != ir.Range && n.Op != ir.Lit
		})
	}
}

// recursion finds calls by which fn, directly or through one other function, starts
// itself again on the same objects. A tree walk passes other objects.
func (m *marker) recursion(fn *ir.Func) {
	if !fn.Does.Has(catalog.Remote) || fn.Is(ir.Abstract) {
		return
	}
	for _, via := range m.index.refs[fn] {
		if via.Lit == nil || !slices.Contains(m.index.refs[via], fn) {
			continue
		}
		if there, back := restarts(fn, via), restarts(via, fn); len(there) > 0 && len(back) > 0 {
			fn.Lit.Flags, m.found = fn.Lit.Flags|ir.Candidate, true
		}
	}
}

func restarts(from, to *ir.Func) []*ir.Node {
	var calls []*ir.Node
	params := int64(len(from.Lit.Kids[0].Kids))
	unchanged := func(arg *ir.Node) bool {
		if arg.Op == ir.Copy {
			arg = arg.Kids[0]
		}
		return arg.Op == ir.Var && arg.Int < params || arg.Op == ir.Const || arg.Op == ir.Nil ||
			arg.Type.IsInteger() || arg.Type.Kind == ir.Bool || arg.Type.Is(ir.Context|ir.Error)
	}
	from.Lit.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Call && n.Kids[0].Op == ir.FuncRef && n.Kids[0].Str == to.Name &&
			!slices.ContainsFunc(slices.Concat(n.Kids[0].Kids, n.Kids[1:]), func(arg *ir.Node) bool { return !unchanged(arg) }) {
			calls = append(calls, n)
		}
		return n.Op != ir.Go
	})
	return calls
}

func sameSyntax(a, b *ir.Node) bool {
	return a.Op == b.Op && a.Tok == b.Tok && a.Str == b.Str && (a.Int == b.Int || a.Op == ir.Call) && a.Op != ir.Lit &&
		slices.EqualFunc(a.Kids, b.Kids, sameSyntax)
}
