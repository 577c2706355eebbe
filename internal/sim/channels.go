package sim

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

func (m *machine) send(n *ir.Node, channel *Value) {
	m.record(&Event{Kind: Sent, Node: n, Receiver: channel, Args: []*Value{m.eval(n.Kids[1])}, Key: m.callKey(uint64(n.ID))})
}

// receive takes a value from a channel; others are the channels that could have ended the wait.
func (m *machine) receive(n *ir.Node, channel *Value, others []*Value) *Value {
	v := m.receiveItem(n, channel, n.Type, others)
	return m.withOK(n, v, m.derive(boolType, n, 11, v))
}

func (m *machine) receiveItem(n *ir.Node, channel *Value, t *ir.Type, others []*Value) *Value {
	v := m.make(Unknown, t, n)
	v.shape, v.Taint = v.ID, FromSignal|FromStream
	e := &Event{Kind: Received, Node: n, Receiver: channel, Args: others, Results: []*Value{v}, Key: m.callKey(uint64(n.ID))}
	if t.Is(ir.Time) {
		e.Kind, e.Duration, v.Taint = Paused, timerDuration(channel), FromClock
	} else if maker := channel.Root().Call; maker != nil && maker.Round > 0 && !maker.Is(doneMethod) {
		v.Call, v.Taint = maker, FromRemote // the answer to this attempt's own call
	}
	m.record(e)
	return v
}

const doneMethod = "context.Context.Done"

// timerDuration returns the duration that a timer's or ticker's channel was made with, if known.
func timerDuration(channel *Value) *Value {
	timer := channel.Root()
	if reset := timer.Get("Reset", latest); reset != nil {
		return reset
	}
	if timer.Call != nil {
		return durationArg(timer.Call.Args)
	}
	return nil
}

func durationArg(args []*Value) *Value {
	for _, arg := range args {
		if arg.Type.Is(ir.Duration) {
			return arg
		}
	}
	return nil
}

// selectCase runs the case that lets the work go on, unless the plan has another one fire.
func (m *machine) selectCase(n *ir.Node) *ir.Node {
	channels := make([]*Value, len(n.Kids))
	best, bestRank := -1, -1
	for i, c := range n.Kids {
		if operation := c.Kids[0]; operation.Op != ir.Block {
			channels[i] = m.eval(operation.Kids[0])
		}
		if rank := m.rank(c, channels[i]); rank > bestRank {
			best, bestRank = i, rank
		}
	}
	if best < 0 {
		m.crash()
		return nil
	}
	cancelled := slices.IndexFunc(channels, func(channel *Value) bool {
		return m.plan.Cancel && m.trace.Failed != nil && channel != nil && channel.Call.Is(doneMethod) && LifeOf(channel).Source != nil
	})
	for i, c := range n.Kids {
		if i != best && channels[i] != nil && !m.seeking() && (cancelled < 0 || i == cancelled) && m.decide(m.fires(c, channels[i]), false, n) {
			best, m.signalled = i, m.signalled || channels[i].Call.Is(doneMethod)
			break
		}
	}
	chosen := n.Kids[best]
	switch operation := chosen.Kids[0]; operation.Op {
	case ir.Send:
		m.send(operation, channels[best])
	case ir.Recv:
		var others []*Value
		for i, channel := range channels {
			if i != best && channel != nil {
				others = append(others, channel)
			}
		}
		m.received = m.receive(operation, channels[best], others)
		m.exec(chosen.Kids[1])
	}
	return m.exec(chosen.Kids[2])
}

func (m *machine) rank(c *ir.Node, channel *Value) int {
	var rank int
	switch operation := c.Kids[0]; {
	case m.seeking() && m.plan.Target.Path[c]:
		return 100
	case channel != nil && channel.Kind == Nil:
		return 0
	case channel != nil && channel.Call.Is(doneMethod):
		return 1
	case operation.Op == ir.Send:
		rank = 14
	case channel == nil:
		rank = 4
	case operation.Type.Is(ir.Time):
		rank = 3
	default:
		rank = 2
	}
	if !leavesLoop(c.Kids[2]) || m.frame.hurry {
		rank += 5
	}
	return rank
}

// fires returns whether a case other than the expected one is ready.
func (m *machine) fires(c *ir.Node, channel *Value) *Value {
	if channel.Kind == Nil {
		return m.boolean(c, false)
	}
	if channel.Call.Is(doneMethod) {
		return m.ended(c, channel.Call.Receiver)
	}
	v := m.make(Unknown, boolType, c)
	if v.From, v.Taint = []*Value{channel}, FromSignal; c.Kids[0].Type.Is(ir.Time) {
		v.Taint = FromClock
	}
	return v
}

// ended returns whether a context has ended.
func (m *machine) ended(n *ir.Node, ctx *Value) *Value {
	life := LifeOf(ctx)
	v := m.make(Unknown, boolType, n)
	v.From, v.Taint = []*Value{ctx}, FromSignal
	switch {
	case !life.Ends():
		v.settle(0, "")
	case m.plan.Cancel && m.trace.Failed != nil && life.Source != nil:
		v.settle(1, "")
	}
	return v
}

// Life says what can end a context.
type Life struct {
	// Source is the context from elsewhere that it follows, if any.
	Source *Value
	// Deadline is the innermost call that gave it a timeout or deadline.
	Deadline *Event
	// Cancels is set when code at hand can cancel it.
	Cancels bool
	// Detached is set when it was cut loose from its parent.
	Detached bool
}

// Ends reports whether anything can end the context.
func (l Life) Ends() bool { return l.Source != nil || l.Deadline != nil || l.Cancels }

// LifeOf follows a context, or a stop channel, to where it came from.
func LifeOf(ctx *Value) Life {
	var life Life
	for ctx != nil && ctx.Kind != Nil && ctx.Str != catalog.Wait+".NeverStop" {
		call := ctx.Call
		if call == nil || call.Callee == nil {
			life.Source = ctx
			break
		}
		switch call.Callee.Name {
		case "context.Background", "context.TODO":
			return life
		case "context.WithoutCancel":
			life.Detached = true
			return life
		case "context.WithTimeout", "context.WithTimeoutCause", "context.WithDeadline", "context.WithDeadlineCause":
			if life.Deadline == nil {
				life.Deadline = call
			}
		case "context.WithValue", doneMethod:
		default:
			life.Cancels = life.Cancels || len(call.Results) > 1 && !call.Does.Has(catalog.Observes)
		}
		parent := ContextIn(call.Inputs())
		if parent == nil {
			life.Source = ctx
		}
		ctx = parent
	}
	return life
}

// ContextIn returns the first context among the values, or nil.
func ContextIn(values []*Value) *Value {
	for _, v := range values {
		if v.Type.Is(ir.Context) {
			return v
		}
	}
	return nil
}
