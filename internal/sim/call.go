package sim

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/summary"
)

// function is a closure or a declared function's body, or else a named function with its receiver.
type function struct {
	lit   *ir.Node
	in    *ir.Func
	cells []*Value

	ref      *ir.Node
	receiver *Value
	// supplied is set when it was written, or named, in the root function.
	supplied bool
}

// Literal returns the Lit of a closure, or nil.
func (v *Value) Literal() *ir.Node {
	if v.function == nil {
		return nil
	}
	return v.function.lit
}

// Captures returns the values that a closure or bound method can reach.
func (v *Value) Captures(time int) []*Value {
	f := v.function
	if f == nil {
		return nil
	}
	if f.lit == nil {
		if f.receiver == nil {
			return nil
		}
		return []*Value{f.receiver}
	}
	var values []*Value
	f.lit.Walk(func(n *ir.Node) bool {
		if n.Op == ir.Var && f.cells[n.Int] != nil {
			if value := f.cells[n.Int].Get(Whole, time); value != nil {
				values = append(values, value)
			}
		}
		return true
	})
	return values
}

func (m *machine) functionValue(n *ir.Node) *Value {
	v := m.make(Function, n.Type, n)
	v.function = &function{supplied: m.frame.Func == m.plan.Target.Root && m.round == 0}
	if n.Op == ir.FuncRef {
		if v.function.ref = n; len(n.Kids) > 0 {
			v.function.receiver = m.eval(n.Kids[0])
		}
		return v
	}
	v.function.lit, v.function.in, v.function.cells = n, m.frame.Func, slices.Clone(m.frame.cells)
	if m.seeking() && m.plan.Target.Path[n] {
		m.pending = v
	}
	return v
}

func (m *machine) call(n *ir.Node) (result *Value) {
	callee, args := m.eval(n.Kids[0]), m.evalAll(n.Kids[1:])
	if n == m.plan.Target.Node {
		m.atTarget(func() { result = m.try(callee, args, n) })
		return result
	}
	return m.try(callee, args, n)
}

// try makes a call that may be the first or the second try of an unrolled retry.
func (m *machine) try(callee *Value, args []*Value, n *ir.Node) *Value {
	if !n.Is(ir.Lead|ir.Candidate) || n.Is(ir.Candidate) && m.round == 0 || !m.activate(&Loop{Node: n}, uint64(n.Int)) {
		return m.apply(callee, args, n)
	}
	m.nextRound()
	if n.Is(ir.Candidate) {
		m.focus.Again, m.focus.AgainFrame = n, m.frame
	}
	result := m.apply(callee, args, n)
	if n.Is(ir.Candidate) || !m.failing {
		m.endFocus()
	}
	return result
}

// apply calls a function value. The node is a Call, or the call of a driver or helper that makes it.
func (m *machine) apply(callee *Value, args []*Value, n *ir.Node) *Value {
	f := callee.function
	supplied := f != nil && f.supplied && m.inFocus() && m.frame.Func != m.plan.Target.Root
	m.trace.Supplied = m.trace.Supplied || supplied
	switch {
	case f == nil:
		return m.callUnknown(callee, args, n)
	case f.lit != nil && m.frame.Depth < maxDepth && !m.onStack(f.lit):
		return m.enter(f, args, n)
	case f.lit != nil:
		return m.callUnknown(callee, args, n)
	}
	receiver, described := f.receiver, m.index.Callee(f.ref)
	if f.ref.Is(ir.Dynamic) && !described.Listed {
		// An object that the root made, and whose method the retry calls, is as good as a callback.
		supplied = supplied || m.inFocus() && m.frame.Func != m.plan.Target.Root && 0 < receiver.Born && receiver.Born < m.trace.Begin && receiver.Kind == Object
		described, receiver = m.dispatch(described, receiver, f.ref)
	}
	m.trace.Supplied = m.trace.Supplied || supplied
	e := &Event{Kind: Called, Supplied: supplied, Node: n, Callee: described, Name: described.Method, Does: described.Does, Receiver: receiver, Args: args}
	if result := m.intrinsic(e, callee.Type); result != nil {
		return result
	}
	if described.Driver != nil {
		return m.drive(e, described.Driver, callee.Type)
	}
	if fn := described.Func; fn != nil && !fn.Is(ir.Abstract) {
		if m.follows(fn, e) {
			if e.Does.Has(catalog.Rewinds) && receiver != nil {
				m.record(&Event{Kind: Called, Node: n, Callee: described, Name: e.Name, Does: catalog.Rewinds, Receiver: receiver})
			}
			return m.enter(&function{lit: fn.Lit, in: fn, supplied: supplied}, e.Inputs(), n)
		}
		e.Does = digest(described)
	}
	return m.callOpaque(e, callee.Type)
}

// digest says what a call does whose callee is summarised but not followed. Of the
// things that its body may do somewhere, only those that its name promises count.
func digest(callee *summary.Callee) catalog.Action {
	const certain = catalog.Remote | catalog.Random | catalog.Clock | catalog.Begins
	may := callee.Func.Does
	does := may&certain | callee.Does&(may|catalog.Copies|catalog.Closes|catalog.Rewinds|catalog.Streams|catalog.Exits|catalog.Iterates|catalog.Defers)
	if may.Has(catalog.Remote) {
		does &^= catalog.Random | catalog.Clock
	}
	if may.Has(catalog.Pauses|catalog.Blocks) || callee.Func.Is(ir.Retries) {
		does |= catalog.Blocks
	}
	return does
}

// dispatch finds the method that an interface call reaches, if it can be known.
func (m *machine) dispatch(abstract *summary.Callee, receiver *Value, ref *ir.Node) (*summary.Callee, *Value) {
	named := func(name string) *summary.Callee {
		return m.index.Callee(&ir.Node{Op: ir.FuncRef, Str: name, Aux: abstract.Package, Type: ref.Type, Kids: ref.Kids})
	}
	if t := receiver.Type; t.Kind != ir.Interface && t.Name != "" {
		name := t.Name + "." + abstract.Method
		if _, listed := catalog.Find(catalog.Calls, name); listed || m.index.Func(name) != nil {
			return named(name), receiver
		}
		for _, part := range receiver.Parts(latest) {
			if embedded := part.Value; part.Key == catalog.Last(embedded.Type.Name) && embedded.Type.Name != t.Name && receiver.Kind == Object {
				return m.dispatch(abstract, embedded, ref)
			}
		}
		return abstract, receiver
	}
	if abstract.Func != nil {
		for _, name := range abstract.Func.Targets {
			fn := m.index.Func(name)
			if fn != nil && fn.Lit != nil && !m.onStack(fn.Lit) && fn.Does.Has(catalog.Remote) && (len(abstract.Func.Targets) == 1 || fn.Is(ir.Retries)) || fn.Is(ir.Declared|ir.Opaque) {
				return named(name), receiver
			}
		}
	}
	return abstract, receiver
}

func (m *machine) onStack(lit *ir.Node) bool {
	for frame := m.frame; frame != nil; frame = frame.Parent {
		if frame.Lit == lit {
			return true
		}
	}
	return false
}

// Weights up to which a callee is followed outside the retry, and once a round has grown long.
const (
	outsideWeight = 300
	lateWeight    = 150
)

// follows reports whether a callee's body is run.
func (m *machine) follows(fn *ir.Func, call *Event) bool {
	switch {
	case fn.Lit == nil:
		return false
	case m.restarts(fn.Lit) || m.inFocus() && m.focus.Node.Op == ir.Lit && fn.Lit.Is(ir.Candidate) && m.frame.Lit == m.focus.Node:
		return true // the recursion, or the other function of its cycle
	case m.onStack(fn.Lit) && !m.inRecursion() || m.frame.Depth >= maxDepth:
		return false
	case m.constructing > 0:
		return summary.Transparent(fn) && (fn.Weight <= lateWeight || m.concerns(fn, call))
	case m.inTarget && m.round == 0 && fn.Is(ir.Retries):
		return true
	case m.plan.Shallow && fn.Weight > lateWeight && len(fn.Lit.Type.Items) > 0 && !fn.Lit.Type.Item(len(fn.Lit.Type.Items)-1).IsScalar() &&
		!m.concerns(fn, call) && !slices.ContainsFunc(call.Args, m.isSupplied):
		m.trace.HeldBack = m.trace.HeldBack || m.inFocus()
		return false
	case fn.Weight > lateWeight && !fn.Does.Has(catalog.Remote|catalog.Pauses|catalog.Spawns|catalog.Closes|catalog.Random) && !fn.Is(ir.HigherOrder) && !m.concerns(fn, call):
		return false
	case fn.Is(ir.HigherOrder) && m.roundSteps < 3*maxRoundSteps && (summary.Transparent(fn) || m.inFocus()):
		return true
	case m.roundSteps > maxRoundSteps:
		return (fn.Weight <= lateWeight || m.roundSteps < 3*maxRoundSteps && m.concerns(fn, call)) && summary.Transparent(fn)
	case !m.inFocus():
		return (fn.Weight <= outsideWeight || m.concerns(fn, call)) && summary.Transparent(fn)
	}
	return summary.Transparent(fn) || fn.Does.Has(catalog.Remote|catalog.Pauses) && m.frame.Depth-m.focus.Frame.Depth < 3
}

// isSupplied reports whether a value is, or may lead to, the callback that the root gave the retry.
func (m *machine) isSupplied(v *Value) bool {
	return v.Type.Kind == ir.FuncKind && (!m.inFocus() || v.Born < m.trace.Begin && v.function != nil)
}

// concerns reports whether a function that only computes is given the failure, or makes a pause or policy.
func (m *machine) concerns(fn *ir.Func, call *Event) bool {
	result := fn.Lit.Type.Item(0)
	return result.Is(ir.Duration|ir.Policy) || result.Item(0).Is(ir.Policy) || result.Kind == ir.FuncKind ||
		slices.ContainsFunc(call.Inputs(), func(v *Value) bool { return v.Taint.Has(FromFailure) || v.Type.Is(ir.Error) })
}

// restarts reports whether calling lit starts the next round of a recursive retry.
func (m *machine) restarts(lit *ir.Node) bool { return m.inFocus() && m.focus.Node == lit }

// inRecursion reports whether a function on the stack may be entered again, as a part of a later round.
func (m *machine) inRecursion() bool {
	return m.inFocus() && m.focus.Node.Op == ir.Lit && m.frame.Lit == m.focus.Node && m.round > 1
}

// enter runs a function's body. Missing arguments are unknown.
func (m *machine) enter(f *function, args []*Value, call *ir.Node) *Value {
	caller := m.frame
	frame := &Frame{Parent: caller, Func: f.in, Lit: f.lit, Call: call, Args: args, Supplied: f.supplied, cells: make([]*Value, f.in.Vars)}
	copy(frame.cells, f.cells)
	frame.point = uint64(f.lit.ID)
	if caller != nil {
		frame.Depth, frame.point, frame.route = caller.Depth+1, mix(caller.point, uint64(call.ID)), mix(caller.route, uint64(f.lit.ID))
	}
	again := m.restarts(f.lit)
	if again {
		first := m.focus.Frame
		m.focus.Again, m.focus.AgainFrame = call, caller
		frame.Parent, frame.Call, frame.Depth, frame.point, frame.route = first.Parent, first.Call, first.Depth, first.point, first.route
		m.nextRound()
	}
	m.frame = frame
	m.bind(frame, args, call)
	if f.lit == m.plan.Target.Node && !again {
		m.reached = true
	}
	recursive := f.lit.Is(ir.Candidate) && !again && m.activate(&Loop{Node: f.lit}, 0)
	if recursive {
		m.nextRound()
	}
	m.exec(f.lit.Kids[2])
	results := m.leave(frame, recursive || again)
	m.frame = caller
	if len(results) == 0 {
		return m.make(Unknown, ir.Untyped, call)
	}
	return m.tuple(call, results...)
}

func (m *machine) bind(frame *Frame, args []*Value, call *ir.Node) {
	params := frame.Lit.Kids[0].Kids
	if last := len(params) - 1; frame.Lit.Is(ir.Spread) && call != nil && !call.Is(ir.Spread) && len(args) >= last {
		args = append(args[:last:last], m.list(params[last].Type, call, args[last:]))
	}
	frame.Args = make([]*Value, len(params))
	for i, param := range params {
		if i >= len(args) || args[i] == nil {
			frame.Args[i] = m.outer(param.Type, param, mix(uint64(param.ID), 12))
		} else if frame.Args[i] = args[i]; i == 0 && byValue(param.Type) {
			frame.Args[i] = m.copyOf(args[i], param) // a value receiver reached through an interface
		}
		m.declare(param, frame.Args[i])
	}
	for _, result := range frame.Lit.Kids[1].Kids {
		m.declare(result, m.zero(result.Type, result))
	}
}

func (m *machine) declare(v *ir.Node, initial *Value) {
	cell := m.make(Cell, v.Type, v)
	cell.stores = []Store{{Time: m.time, Value: initial}}
	m.frame.cells[v.Int] = cell
}

// leave runs the deferred calls and returns the results.
func (m *machine) leave(frame *Frame, recursive bool) []*Value {
	ownsFocus := m.focus != nil && m.constructing == 0 && (frame == m.focus.Frame || recursive)
	if ownsFocus {
		m.endFocus()
	}
	for _, deferred := range slices.Backward(frame.deferred) {
		deferred()
	}
	declared := frame.Lit.Kids[1].Kids
	results := make([]*Value, len(declared))
	for i, result := range declared {
		if results[i] = m.read(place{in: frame.cells[result.Int]}, result.Type, result); frame.returned == nil && !result.Type.Is(ir.Error) {
			results[i] = m.make(Unknown, result.Type, result) // a loop was cut short
		}
	}
	if n := len(results); n > 0 && declared[n-1].Type.Is(ir.Error) && results[n-1].Kind != Nil && results[n-1].Kind != Unknown && m.nearby() {
		m.noteMadeError(results[n-1])
	}
	if m.trace.Begin > 0 && m.constructing == 0 && frame.returned != nil && len(results) > 0 && m.nearby() {
		e := m.record(&Event{Kind: Returned, Node: frame.returned, Results: results})
		if ownsFocus && m.trace.Exit == nil {
			m.trace.Exit = e
		}
		if frame.Parent == nil {
			m.trace.Return = e
		}
	}
	return results
}

// mayDo returns what running a function value may do.
func (m *machine) mayDo(v *Value) (does catalog.Action) {
	switch f := v.function; {
	case f == nil:
	case f.lit == nil:
		return m.index.Callee(f.ref).Actions()
	default:
		f.lit.Walk(func(n *ir.Node) bool {
			if n.Op == ir.FuncRef {
				does |= m.index.Callee(n).Actions()
			}
			return true
		})
	}
	return does
}

// release forgets the variables that a closure, which runs at some other time, assigns.
func (m *machine) release(v *Value, n *ir.Node) {
	f := v.function
	if f == nil || f.lit == nil {
		return
	}
	f.lit.Walk(func(assign *ir.Node) bool {
		if assign.Op == ir.Assign {
			for _, target := range assign.Kids[:assign.Int] {
				if target.Op == ir.Var && !target.Is(ir.Define) && f.cells[target.Int] != nil {
					m.forget(f.cells[target.Int], &Value{Taint: FromShared | FromOpaque}, n)
				}
			}
		}
		return true
	})
}
