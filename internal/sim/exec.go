package sim

import (
	"github.com/retryvet/retryvet/internal/ir"
)

// exec runs a statement. It returns the Return, Break or Continue that ends it early, or nil.
func (m *machine) exec(n *ir.Node) *ir.Node {
	m.step()
	switch n.Op {
	case ir.Block:
		for _, kid := range n.Kids {
			if jump := m.exec(kid); jump != nil {
				return unlessLeaving(n, jump)
			}
		}
	case ir.Assign:
		m.assign(n)
	case ir.If:
		return m.exec(n.Kids[m.chooseArm(n)])
	case ir.Loop, ir.Range:
		return m.loop(n)
	case ir.Select:
		return unlessLeaving(n, m.selectCase(n))
	case ir.Break, ir.Continue, ir.Return:
		if m.skipsTarget(n) {
			break
		}
		if n.Op == ir.Return {
			m.setResults(n)
		}
		return n
	case ir.Go:
		m.spawn(n)
	case ir.Defer:
		m.deferCall(n.Kids[0])
	case ir.Send:
		m.send(n, m.eval(n.Kids[0]))
	default:
		m.eval(n)
	}
	return nil
}

func unlessLeaving(statement, jump *ir.Node) *ir.Node {
	if jump != nil && jump.Op == ir.Break && jump.Int == statement.Int && jump.Int != 0 {
		return nil
	}
	return jump
}

// seeking reports whether the run is still on its way to the target, in the root's text.
func (m *machine) seeking() bool {
	return !m.reached && m.constructing == 0 && m.frame.Func == m.plan.Target.Root
}

// skipsTarget reports whether a jump would keep the run from its target. Such a jump is
// ignored: that the default values lead to it does not show that real ones do.
func (m *machine) skipsTarget(jump *ir.Node) bool {
	path := m.plan.Target.Path
	if !m.seeking() || !path[m.frame.Lit] || path[jump] || m.pending != nil {
		return false
	}
	for outer := range path {
		if outer.Int == jump.Int && (outer.Op == ir.Loop || outer.Op == ir.Range || outer.Op == ir.Block || outer.Op == ir.Select) {
			return true
		}
	}
	return jump.Op == ir.Return
}

// chooseArm evaluates an If and returns the position of the arm to run.
func (m *machine) chooseArm(n *ir.Node) int {
	const then, otherwise = 1, 2
	yes, no := n.Kids[then], n.Kids[otherwise]
	want, forced := !yes.Is(ir.Leaves), false
	switch path := m.plan.Target.Path; {
	case m.seeking() && (path[yes] || path[no]):
		want, forced = path[yes], true
	case m.seeking() && path[m.frame.Lit]:
		forced = !path[n] && yes.Is(ir.Leaves) != no.Is(ir.Leaves) && yes.Is(ir.Leaves)
	case m.frame.hurry:
		want = leavesLoop(yes) || !leavesLoop(no) && want
	case m.round != After && m.trace.Failed == nil && yes.Is(ir.Promising) != no.Is(ir.Promising):
		want = yes.Is(ir.Promising) && (want || m.frame.Func != m.plan.Target.Root && m.round == 0)
	case m.inFocus() && m.failing && m.frame == m.focus.Frame && yes.Is(ir.Leaves):
		want = !leavesLoop(yes)
	}
	if taken := m.holdsFor(n.Kids[0], want, n); taken && !forced || want && forced {
		return then
	}
	return otherwise
}

func leavesLoop(block *ir.Node) bool {
	return block.Is(ir.Leaves) && len(block.Kids) > 0 && block.Kids[len(block.Kids)-1].Op != ir.Continue
}

func (m *machine) assign(n *ir.Node) {
	targets := n.Kids[:n.Int]
	values := m.evalAll(n.Kids[n.Int:])
	for i, target := range targets {
		switch {
		case target.Op == ir.Nil:
		case len(values) == 0:
			m.write(m.placeOf(target), m.zero(target.Type, target), target)
		case len(values) == len(targets):
			m.write(m.placeOf(target), values[i], target)
		default:
			m.write(m.placeOf(target), m.derive(target.Type, target, uint64(i), values...), target)
		}
	}
}

func (m *machine) setResults(n *ir.Node) {
	frame := m.frame
	values := m.evalAll(n.Kids)
	if results := frame.Lit.Kids[1].Kids; len(values) == len(results) {
		for i, result := range results {
			cell := frame.cells[result.Int]
			cell.stores = append(cell.stores, Store{Time: m.time, Value: values[i]})
		}
	}
	frame.returned = n
}

func (m *machine) deferCall(call *ir.Node) {
	frame := m.frame
	if call.Op != ir.Call {
		frame.deferred = append(frame.deferred, func() { m.eval(call) })
		return
	}
	callee, args := m.eval(call.Kids[0]), m.evalAll(call.Kids[1:])
	frame.deferred = append(frame.deferred, func() { m.apply(callee, args, call) })
}

// spawn records a go statement. The goroutine is run only if the target is in it.
func (m *machine) spawn(n *ir.Node) {
	call := n.Kids[0]
	if call.Op != ir.Call || m.seeking() && m.plan.Target.Path[n] {
		m.eval(call)
		return
	}
	callee, args := m.eval(call.Kids[0]), m.evalAll(call.Kids[1:])
	m.record(&Event{Kind: Spawned, Node: n, Receiver: callee, Args: args, Key: m.callKey(uint64(n.ID)), Does: m.mayDo(callee)})
	m.release(callee, n)
}
