package sim

import (
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/summary"
)

// Limits on the work of one run, in nodes evaluated and in frames.
const (
	maxSteps      = 30_000
	maxRoundSteps = 1_200
	maxAfterSteps = 800
	// A persistent failure is followed past leastRounds only while its rounds are short.
	maxPersistSteps = 8_000
	leastRounds     = 4
	maxDepth        = 16
)

type machine struct {
	index *summary.Index
	plan  Plan
	trace *Trace
	frame *Frame

	time, round int
	// steps counts all work, and roundSteps that since the round, or the end of the retry, began.
	steps, roundSteps int
	made              uint64
	spare             []Value

	// reached is set from the target on, and inTarget while it runs.
	reached, inTarget bool
	targetFrame       *Frame
	focus             *Loop
	// pending is a closure around the target that nothing has called yet.
	pending *Value
	// calls counts the calls of this round by route, and lastOperation is the latest of them.
	calls         map[uint64]uint64
	lastOperation *Event
	calling       *ir.Node
	failing       bool
	failures      int
	// signalled is set once a context was seen to have ended.
	signalled bool

	facts   facts
	globals map[string]*Value
	// constructing counts the constructors and initializers being run, of which nothing is recorded.
	constructing int
	constructed  map[string]*Value
	onObject     func(*Value)

	openLoops, innerLoops int
	loopWrites            []place
	received              *Value
}

// cutOff ends a run early.
type cutOff struct{}

// Run runs the plan's root function.
func Run(index *summary.Index, plan Plan) (trace *Trace) {
	m := &machine{
		index: index, plan: plan, trace: &Trace{Plan: plan}, time: 1,
		calls: map[uint64]uint64{}, globals: map[string]*Value{}, constructed: map[string]*Value{},
		facts: facts{decided: map[uint64]*Branch{}},
	}
	defer func() {
		m.trace.Steps, trace = m.steps, m.trace
		if cause := recover(); cause != nil && cause != (cutOff{}) {
			panic(cause)
		}
	}()
	root := plan.Target.Root
	m.enter(&function{lit: root.Lit, in: root}, nil, nil)
	for !m.reached && m.pending != nil {
		closure := m.pending
		m.pending = nil
		m.enter(closure.function, nil, nil)
	}
	return m.trace
}

func (m *machine) step() {
	m.steps++
	if m.roundSteps++; m.steps > maxSteps || m.round == After && m.roundSteps > maxAfterSteps {
		panic(cutOff{})
	}
}

func (m *machine) tick() {
	if m.constructing == 0 {
		m.time++
	}
}

func (m *machine) record(e *Event) *Event {
	m.tick()
	e.Time, e.Round, e.Frame = m.time, m.round, m.frame
	if m.constructing == 0 || e.Kind == Branched {
		m.trace.Events = append(m.trace.Events, e)
	}
	return e
}

func (m *machine) inFocus() bool { return m.round > 0 && m.constructing == 0 }

// quietly runs a constructor or initializer as if long before the root.
func (m *machine) quietly(fn *ir.Func, onObject func(*Value)) *Value {
	frame, time, notify, loops := m.frame, m.time, m.onObject, m.innerLoops
	m.frame, m.time, m.onObject = nil, 0, onObject
	m.constructing++
	result := m.enter(&function{lit: fn.Lit, in: fn}, nil, nil)
	m.constructing--
	m.frame, m.time, m.onObject, m.innerLoops = frame, time, notify, loops
	return result
}

// activate notes that something that may be a retry starts, and reports whether it is the focus.
func (m *machine) activate(loop *Loop, link uint64) bool {
	if m.constructing > 0 {
		return false
	}
	loop.Frame = m.frame
	loop.Key = mix(mix(m.frame.point, uint64(m.frame.Lit.ID)), link)
	switch {
	case m.plan.Focus == 0:
		if m.belongsToTarget(loop) {
			m.trace.Loops = append(m.trace.Loops, loop)
		}
		return false
	case loop.Key != m.plan.Focus || m.round == After:
		return false
	case m.round == 0:
		m.tick()
		m.focus, m.reached, m.trace.Begin, m.trace.Loops = loop, true, m.time, []*Loop{loop}
	}
	return true
}

// belongsToTarget is false for a loop in the root's own closures, which is another target.
func (m *machine) belongsToTarget(loop *Loop) bool {
	target := m.plan.Target
	if loop.Node == target.Node || loop.Node.Is(ir.Lead) && m.frame.Func == target.Root && loop.Node.Int == target.Node.Int && target.Node.Is(ir.Candidate) {
		return true
	}
	if !m.inTarget || m.frame == m.targetFrame || target.Node.Op != ir.Call || target.Node.Is(ir.Candidate) {
		return false
	}
	for frame := m.frame; frame != m.targetFrame && frame != nil; frame = frame.Parent {
		if frame.Func == target.Root {
			return false
		}
	}
	return true
}

func (m *machine) nextRound() {
	if m.round >= m.plan.Rounds || m.round >= leastRounds && m.steps > maxPersistSteps {
		panic(cutOff{})
	}
	m.tick()
	m.round++
	m.trace.Rounds, m.roundSteps, m.innerLoops, m.failing, m.lastOperation = m.round, 0, 0, false, nil
	clear(m.calls)
}

func (m *machine) endFocus() {
	if m.round == After {
		return
	}
	m.tick()
	m.round, m.roundSteps, m.trace.End = After, 0, m.time
	if m.trace.Failed == nil || m.trace.Rounds < 2 && !m.plan.Persist {
		panic(cutOff{}) // what follows a single attempt teaches nothing
	}
}

// atTarget runs the target's node.
func (m *machine) atTarget(run func()) {
	if m.inTarget || m.constructing > 0 {
		run()
		return
	}
	m.reached, m.inTarget, m.targetFrame = true, true, m.frame
	run()
	if m.inTarget = false; m.trace.Begin == 0 {
		panic(cutOff{})
	}
}

// noteFailure records the first failure of the run.
func (m *machine) noteFailure(call *Event, made *Value) {
	m.failing = true
	m.failures++
	if m.trace.Failed == nil {
		m.trace.Failed, m.trace.FailedAt, m.trace.Made = call, m.time, made
	}
}

// noteMadeError treats an error that the code makes of a successful call's result as a failure.
func (m *machine) noteMadeError(err *Value) {
	if m.inFocus() && !m.failing && m.plan.Fail == 0 && m.lastOperation != nil && !err.Taint.Has(FromSignal) {
		m.noteFailure(m.lastOperation, err)
	}
}

// crash ends the run at a panic or exit.
func (m *machine) crash() {
	if m.constructing > 0 || !m.reached {
		return
	}
	if m.trace.Crashed = true; m.inFocus() {
		m.trace.End = m.time + 1
	}
	panic(cutOff{})
}
