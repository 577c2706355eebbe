package sim

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/summary"
)

// callUnknown calls a function value of which nothing is known but its name and type.
func (m *machine) callUnknown(callee *Value, args []*Value, n *ir.Node) *Value {
	e := &Event{Kind: Called, Node: n, Receiver: callee, Args: args, Name: "func"}
	if callee.Node != nil && callee.Node.Op != ir.Call {
		e.Name = catalog.Last(callee.Node.String())
	} else if n.Op == ir.Call && n.Kids[0].Op != ir.FuncRef { // what a call returned goes by its variable's name
		e.Name = catalog.Last(n.Kids[0].String())
	}
	signature := callee.Type
	if signature.Kind != ir.FuncKind && n.Op == ir.Call {
		signature = n.Kids[0].Type
	}
	e.Does = summary.Guess(e.Name, signature, false)
	if callee.Parent != nil {
		e.Name = callee.Key
		if does, listed := catalog.Calls[callee.Parent.Type.Name+"."+callee.Key]; listed {
			e.Does = does
		}
	} else if e.Callback = callee.Born == 0 && callee.Parent == nil && callee.Str == ""; e.Callback {
		e.Does &= catalog.Remote | catalog.Pauses | catalog.Rewinds // a parameter's name says little
		e.Supplied = m.inFocus() && m.frame.Func != m.plan.Target.Root
		m.trace.Supplied = m.trace.Supplied || e.Supplied
	}
	return m.callOpaque(e, signature)
}

// callKey names a call by the functions that lead to it and by its turn among its like in this round.
func (m *machine) callKey(callee uint64) uint64 {
	if !m.inFocus() {
		return 0
	}
	route := mix(m.frame.route, callee)
	if !m.repeating(route) {
		m.calls[route]++
	}
	return mix(route, m.calls[route])
}

// repeating reports whether a call is the failed one again, in an inner retry.
func (m *machine) repeating(route uint64) bool {
	return m.failing && m.plan.Fail == mix(route, m.calls[route]) && m.trace.Failed.Node == m.calling
}

func (m *machine) callOpaque(e *Event, signature *ir.Type) *Value {
	if e.Does.Has(catalog.Observes) || e.Does.Has(catalog.Exits) {
		return m.observe(e, signature)
	}
	if result := m.readCarrier(e, signature); result != nil {
		return result
	}
	if result := m.handleError(e, signature); result != nil {
		return result
	}
	if e.Does.Has(catalog.Copies) && len(signature.Items) == 1 && len(e.Inputs()) > 0 {
		return m.copyOf(e.Inputs()[0], e.Node)
	}
	m.classify(e, signature)
	if callback := transactionBody(e); callback != nil {
		return m.spread(e, signature, m.transact(e, callback))
	}
	if policy := m.retryingClient(e); policy != nil {
		return m.drive(e, policy, signature)
	}
	return m.perform(e, signature)
}

// perform makes one opaque call, which fails if the plan says so.
func (m *machine) perform(e *Event, signature *ir.Type) *Value {
	name := e.Name
	if e.Callee != nil {
		name = e.Callee.Name
	}
	m.calling, e.Signature = e.Node, signature
	e.Key = m.callKey(hashText(name))
	const infallible = catalog.Pure | catalog.Closes | catalog.RollsBack | catalog.Random | catalog.Pauses | catalog.Rewinds | catalog.Defers
	holdsError := e.Does == 0 && e.Receiver != nil && catalog.ErrorWords.Ends(e.Name)
	e.Fallible = !holdsError && (signature.Item(len(signature.Items)-1).Is(ir.Error) || e.Does.Has(catalog.Carries)) && !e.Does.Has(infallible)
	e.Failed = e.Fallible && m.inFocus() && e.Key == m.plan.Fail && (m.plan.Persist || m.round == 1)
	if e.Does.Has(catalog.Pauses) {
		e.Kind, e.Duration = Paused, durationArg(e.Args)
	}
	m.record(e)
	if e.IsOperation() && m.inFocus() {
		m.lastOperation = e
	}
	err := m.null(errorType, e.Node)
	if e.Failed {
		if m.noteFailure(e, nil); !m.plan.Status {
			err = m.failure(e)
		}
	} else if e.Kind == Paused && m.plan.Cancel && m.trace.Failed != nil && ContextIn(e.Inputs()) != nil {
		err = m.contextError(e.Node, ContextIn(e.Inputs()))
	}
	outcome := m.outcome(e, hashText(name))
	if !e.Failed {
		m.fill(e, outcome)
		if fromCallback := m.runCallbacks(e, outcome); fromCallback != nil {
			err = fromCallback
		}
	}
	if e.Does.Has(catalog.Carries) {
		e.carried = err
	}
	e.Results = make([]*Value, len(signature.Items))
	for i, t := range signature.Items {
		e.Results[i] = m.result(e, outcome, i, t, err)
	}
	return m.spread(e, signature, nil)
}

// spread returns a call's results. If err is given, they are made up around it.
func (m *machine) spread(e *Event, signature *ir.Type, err *Value) *Value {
	if err != nil {
		e.Results = make([]*Value, len(signature.Items))
		for i, t := range signature.Items {
			if e.Results[i] = m.make(Unknown, t, e.Node); t.Is(ir.Error) {
				e.Results[i] = err
			}
		}
	}
	if len(e.Results) == 0 {
		return m.make(Unknown, ir.Untyped, e.Node)
	}
	return m.tuple(e.Node, e.Results...)
}

// outcome returns the value from which all that a call yields is derived.
func (m *machine) outcome(e *Event, salt uint64) *Value {
	v := m.derive(ir.Untyped, e.Node, salt, e.Inputs()...)
	v.Call = e
	unique := mix(m.made, 13)
	switch does := e.Does; {
	case e.Failed:
		v.ID, v.Taint, v.From = mix(e.Key, 14), FromFailure, nil
	case does.Has(catalog.Remote):
		v.ID, v.Taint, v.From = unique, FromRemote, nil
	case does.Has(catalog.Random):
		v.ID, v.Taint, v.shape = unique, v.Taint|FromRandom, salt
	case does.Has(catalog.Clock):
		v.ID, v.Taint, v.shape = unique, v.Taint|FromClock, salt
	case !does.Has(catalog.Pure) && (!v.Taint.Has(FromFailure) || len(e.Inputs()) != 1):
		v.ID, v.Taint = unique, v.Taint|FromOpaque
	}
	if e.Does.Has(catalog.Streams) && !e.Failed && e.Receiver != nil && e.Receiver.Born < m.trace.Begin {
		v.shape, v.Taint, v.From = unique, v.Taint|FromStream, nil
	}
	return v
}

func (m *machine) result(e *Event, outcome *Value, i int, t *ir.Type, err *Value) *Value {
	switch {
	case t.Is(ir.Error) && i == len(e.Results)-1 && (e.Fallible || e.Does != 0) && (e.Callee == nil || !e.Callee.MakesError):
		return err
	case e.Failed && !m.plan.Status && t.Name == ir.HTTPResponse && e.Does.Has(catalog.HTTP):
		return m.null(t, e.Node)
	}
	v := m.make(Unknown, t, e.Node)
	v.Call, v.From, v.Taint = e, outcome.From, outcome.Taint
	v.ID, v.shape = mix(outcome.ID, uint64(i)), mix(outcome.shape, uint64(i))
	v.nonNil = t.Kind != ir.String && t.Kind != ir.SliceKind && t.Kind != ir.Map && (e.Fallible && err.Kind == Nil || e.Does.Has(catalog.Pure) && t.Kind == ir.Pointer)
	switch {
	case t.Kind == ir.Bool && v.Taint.Has(FromFailure):
		v.test = &condition{point: m.point(e.Node), test: predicateTest(e)}
	case t.IsScalar() || t.Is(ir.Error) || t.Kind == ir.SliceKind:
	case e.Does.Has(catalog.Begins) && (t.Is(ir.Tx) || e.Does.Has(catalog.Carries)):
		v.Tx = &Tx{ID: v.ID, Born: e.Time, Begin: e, Handle: v, Outer: e.Tx}
	case !e.Fallible && !e.Does.Has(catalog.Loads) || e.Does.Has(catalog.Carries) || catalog.Verb(e.Name) == "prepare":
		v.Tx = e.Tx
	}
	return m.asHandle(v)
}

// observe makes a logging call, which changes nothing.
func (m *machine) observe(e *Event, signature *ir.Type) *Value {
	if m.record(e); e.Does.Has(catalog.Exits) {
		m.crash()
	}
	outcome := &Value{Call: e}
	m.runCallbacks(e, outcome)
	for _, t := range signature.Items {
		v := m.make(Unknown, t, e.Node)
		if v.Call = e; t.Is(ir.Error) {
			v = m.null(t, e.Node)
		} else if ctx := ContextIn(e.Args); ctx != nil && t.Is(ir.Context) {
			v = ctx
		}
		e.Results = append(e.Results, v)
	}
	return m.spread(e, signature, nil)
}

// readCarrier makes a call such as row.Scan or cmd.Err, which hands over the outcome of an earlier one.
func (m *machine) readCarrier(e *Event, signature *ir.Type) *Value {
	if e.Receiver == nil || e.Receiver.Root().Call == nil || e.Does.Has(catalog.Carries) || !signature.Item(len(signature.Items)-1).Is(ir.Error) {
		return nil
	}
	carrier := e.Receiver.Root()
	source := carrier.Call
	if source.carried == nil || !carrier.Type.Is(ir.Carrier) {
		return nil
	}
	e.Does = catalog.Loads
	m.record(e)
	if !source.Failed {
		m.fill(e, carrier)
	}
	m.spread(e, signature, source.carried)
	for i, v := range e.Results {
		if v != source.carried {
			v.Call, v.Taint, v.shape = source, carrier.Taint, mix(carrier.shape, uint64(i))
		}
	}
	return m.spread(e, signature, nil)
}

// runCallbacks calls the functions that an opaque call is given, once each, and
// returns the error of one that fails. Those kept for later are not run.
func (m *machine) runCallbacks(e *Event, outcome *Value) (err *Value) {
	for _, arg := range e.Args {
		if arg.Kind != Function {
			continue
		}
		holdsTarget := m.seeking() && m.plan.Target.Path[arg.Literal()]
		now := e.Does.Has(catalog.Iterates|catalog.Spawns) || e.Fallible && arg.Type.Item(len(arg.Type.Items)-1).Is(ir.Error)
		if !holdsTarget && (!now || e.Does.Has(catalog.Defers|catalog.Observes)) {
			m.release(arg, e.Node)
			continue
		}
		var args []*Value
		if lit := arg.Literal(); lit != nil {
			for i, param := range lit.Kids[0].Kids {
				v := m.part(outcome, "#"+string(rune('0'+i)), param.Type, param)
				if ctx := ContextIn(e.Args); ctx != nil && param.Type.Is(ir.Context) {
					v = ctx
				} else if v.Born = m.time; e.Tx != nil && !param.Type.IsScalar() && !e.Does.Has(catalog.Loads) {
					v.Tx = e.Tx
				}
				args = append(args, v)
			}
		}
		m.innerLoops++
		result := lastOf(m.apply(arg, args, e.Node))
		m.innerLoops--
		if result.Type.Is(ir.Error) && result.Kind != Nil && result.Kind != Unknown {
			err = result
		}
	}
	return err
}

func lastOf(v *Value) *Value {
	if v.Kind == Tuple && len(v.Items) > 0 {
		return v.Items[len(v.Items)-1]
	}
	return v
}

// fill replaces what a call may have written through its pointer arguments.
func (m *machine) fill(e *Event, outcome *Value) {
	decodes := slices.Contains(decodingVerbs, catalog.Verb(e.Name))
	if e.Does.Has(catalog.Pure|catalog.Saves|catalog.Sends|catalog.HTTP|catalog.Closes|catalog.Pauses|catalog.Rewinds) && !e.Does.Has(catalog.Loads) && !decodes {
		return
	}
	loads := e.Does.Has(catalog.Loads) || decodes
	// A load fills its last struct, not the request or key before it.
	filled := false
	for _, arg := range slices.Backward(flatten(e.Args)) {
		switch {
		case arg.Kind == Reference:
		case !arg.Type.Is(ir.Versioned) && !m.passedByPointer(e, arg) || arg.Type.Is(ir.Policy|ir.Tx|ir.Context|ir.Reader|ir.Error):
			continue
		case loads && (filled || len(e.Node.Type.Results()) > 1 && !e.Node.Type.Item(0).IsScalar()) || !loads && (arg.Kind != Object || e.IsOperation()):
			continue
		}
		filled = true
		m.forget(arg, outcome, e.Node)
	}
	if r := e.Receiver; r != nil && r.Kind == Object && !r.aged && !r.Type.Is(ir.Policy|ir.Reader|ir.Tx) && e.Callee != nil && e.Callee.Func != nil && (!e.IsOperation() || loads) {
		m.forget(r, outcome, e.Node)
	}
}

var decodingVerbs = []string{"unmarshal", "decode", "sscanf", "sscan"}

// passedByPointer tells a pointer to a struct from a struct, which share one Value.
func (m *machine) passedByPointer(e *Event, arg *Value) bool {
	if arg.Kind != Object && arg.Kind != Unknown || arg.Node != nil && arg.Node.Op == ir.Copy {
		return false
	}
	return arg.Type.Is(ir.ToStruct) || arg.Type.Kind == ir.Struct && e.Node.Op == ir.Call &&
		slices.ContainsFunc(e.Node.Kids[1:], func(n *ir.Node) bool { return n.Type.Kind == ir.Pointer && n.Type.Name == arg.Type.Name })
}

// flatten spreads the lists among a call's arguments.
func flatten(args []*Value) []*Value {
	if i := slices.IndexFunc(args, func(arg *Value) bool { return arg.Kind == List }); i >= 0 {
		return slices.Concat(args[:i], args[i].Items, flatten(args[i+1:]))
	}
	return args
}
