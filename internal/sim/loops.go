package sim

import (
	"go/token"
	"strconv"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// How far loops other than the focus are followed.
const (
	maxListedItems  = 24
	maxInnerRetries = 40
)

func (m *machine) loop(n *ir.Node) (jump *ir.Node) {
	if n == m.plan.Target.Node {
		m.atTarget(func() { jump = m.runLoop(n) })
		return jump
	}
	return m.runLoop(n)
}

func (m *machine) runLoop(n *ir.Node) *ir.Node {
	var operand *Value
	if n.Op == ir.Range {
		operand = m.eval(n.Kids[0])
	}
	if !n.Is(ir.Candidate) || !m.activate(&Loop{Node: n}, uint64(n.Int)) {
		return m.plainLoop(n, operand)
	}
	m.focus.Node = n
	// In "for try() != nil", the condition is the attempt.
	triesFirst := n.Op == ir.Loop && n.Kids[0].Contains(func(call *ir.Node) bool {
		return call.Op == ir.Call && call.Type.Fallible() && (call.Kids[0].Op != ir.FuncRef || m.index.Callee(call.Kids[0]).Actions().Has(catalog.Remote))
	})
	for i := 0; ; i++ {
		if triesFirst {
			m.nextRound()
		}
		if !m.goesOn(n, operand, i, true, n) {
			break
		}
		if !triesFirst {
			m.nextRound()
		}
		if jump, done := m.iterate(n); done {
			m.endFocus()
			return jump
		}
	}
	m.endFocus()
	return nil
}

// iterate runs a loop's body and post statement, and reports whether the loop is done.
func (m *machine) iterate(n *ir.Node) (jump *ir.Node, done bool) {
	if jump := m.exec(n.Kids[2]); jump != nil && (jump.Op != ir.Continue || jump.Int != n.Int) {
		return unlessLeaving(n, jump), true
	}
	if n.Op == ir.Loop {
		m.exec(n.Kids[1])
	}
	return nil, false
}

// plainLoop runs a loop once or twice, unless it walks a known list or is itself
// repeating the failure. What it would have gone on to change becomes unknown.
func (m *machine) plainLoop(n *ir.Node, operand *Value) *ir.Node {
	frame, enough := m.frame, 1
	if m.inFocus() && m.innerLoops == 0 && !m.failing {
		enough = 2 // a later item can fail after an earlier one went through
	}
	listed := operand != nil && (operand.Kind == List || operand.Kind == Nil) && len(operand.Items) <= maxListedItems
	hurried, writes, forced := frame.hurry, len(m.loopWrites), m.seeking() && m.plan.Target.Path[n]
	m.openLoops++
	m.innerLoops++
	exact, repeats, failed := true, 0, false
	defer func() {
		frame.hurry = hurried
		m.openLoops--
		m.innerLoops--
	}()
	var jump *ir.Node
	for i, done := 0, false; !done; i++ {
		retrying := failed && n.Is(ir.Candidate)
		events := len(m.trace.Events)
		more := m.goesOn(n, operand, i, i < enough || retrying && repeats < 2, fixed)
		if !more && (i > 0 || !forced) {
			exact = exact && (listed || operand == nil && !m.guessedSince(events, n) || operand != nil && operand.Known())
			break
		}
		if retrying && repeats >= maxInnerRetries {
			panic(cutOff{})
		}
		if !listed && !retrying && i >= enough {
			exact = false
			break
		}
		frame.hurry = !listed && i >= enough-1 && (!retrying || repeats > 0) && n.Op == ir.Loop && n.Kids[0].Op == ir.Const && !forced
		failures := m.failures
		if n.Is(ir.Candidate) && !retrying {
			frame.hurry = false
		}
		jump, done = m.iterate(n)
		if failed = m.failures > failures; failed {
			repeats++
		}
		exact = exact && (!done || !m.guessedSince(events, n))
	}
	if n.Is(ir.Candidate) && repeats > 1 {
		nested := m.record(&Event{Kind: Nested, Node: n})
		if exact {
			nested.Attempts = repeats
		}
	}
	if !exact {
		m.blur(m.loopWrites[writes:], n)
	}
	return jump
}

// guessedSince reports whether the loop's own frame took a way that it did not have to, other than by testing the failure.
func (m *machine) guessedSince(events int, loop *ir.Node) bool {
	if m.trace.Begin == 0 {
		return loop.Op == ir.Range || loop.Kids[0].Op != ir.Const
	}
	for _, e := range m.trace.Events[events:] {
		if b := e.Branch; b != nil && e.Frame == m.frame && !b.Value.Known() && b.Test == nil && !b.Value.Taint.Has(FromSignal) {
			return true
		}
	}
	return false
}

// blur forgets the numbers and lists that a loop built up, since it was cut short.
func (m *machine) blur(places []place, n *ir.Node) {
	for _, p := range places {
		v := p.in.Get(p.key, latest)
		if v == nil || len(v.From) == 0 || v.Kind != List && (v.Kind != Constant || v.Type.Kind == ir.Bool) {
			continue
		}
		blurred := m.derive(v.Type, v.Node, uint64(n.ID), v)
		blurred.Str = v.Str
		p.in.stores = append(p.in.stores, Store{Time: m.time, Key: p.key, Value: blurred, Index: p.index})
	}
}

// goesOn decides whether a loop has an iteration i, and sets a range loop's variables.
func (m *machine) goesOn(n *ir.Node, operand *Value, i int, want bool, statement *ir.Node) bool {
	if n.Op == ir.Loop {
		return m.holdsFor(n.Kids[0], want, statement)
	}
	places := n.Kids[1].Kids
	key := m.constant(intType, n, int64(i), "")
	var more, item *Value
	switch t := n.Kids[0].Type; {
	case t.IsInteger():
		more = m.compare(n, token.LSS, key, operand)
	case t.Kind == ir.Chan || t.Kind == ir.FuncKind:
		more = m.derive(boolType, n, uint64(i), operand)
		if t.Kind == ir.FuncKind {
			more.Taint |= FromOpaque
		} else if more.Taint |= FromSignal; t.Item(0).Is(ir.Time) {
			more = m.boolean(n, true) // a ticker's channel is never closed
		}
	default:
		more = m.compare(n, token.LSS, key, m.length(n, operand))
	}
	if more.test != nil {
		more.test.point = m.point(n)
	}
	if !m.decide(more, want, statement) && (i > 0 || !m.seeking() || !m.plan.Target.Path[n]) {
		return false
	}
	switch t := n.Kids[0].Type; {
	case t.Kind == ir.Chan:
		key = m.receiveItem(n, operand, t.Item(0), nil)
	case t.Kind == ir.FuncKind:
		m.record(&Event{Kind: Called, Node: n, Name: n.Kids[0].String(), Does: catalog.Blocks})
		fallthrough
	case t.Kind == ir.Map:
		if len(places) > 0 {
			key = m.part(m.asUnknown(operand), "key"+strconv.Itoa(i), places[0].Type, nil)
		}
		fallthrough
	case len(places) > 1:
		if item = m.unlisted(n, operand, i); operand.Kind == List && i < len(operand.Items) {
			item = operand.Items[i]
		}
	}
	for j, v := range [...]*Value{key, item} {
		if j < len(places) && places[j].Op != ir.Nil && v != nil {
			if byValue(v.Type) {
				v = m.copyOf(v, places[j])
			}
			m.write(m.placeOf(places[j]), v, places[j])
		}
	}
	return true
}

// unlisted returns item i of a collection whose items are not known.
func (m *machine) unlisted(n *ir.Node, operand *Value, i int) *Value {
	if places := n.Kids[1].Kids; len(places) > 1 && operand.Kind != List {
		return m.part(m.asUnknown(operand), "["+strconv.Itoa(i), places[1].Type, nil)
	}
	return nil
}

// asUnknown returns a collection as an unknown, so that its items are not taken for zero.
func (m *machine) asUnknown(v *Value) *Value {
	if v.Kind == Unknown {
		return v
	}
	return m.derive(v.Type, v.Node, 10, v)
}
