package sim

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
)

// driverRounds is how many of a driver's attempts are run before it counts as exhausted.
const driverRounds = 3

// retryingClient returns the driver behind an *http.Client that a retry library made.
func (m *machine) retryingClient(e *Event) *catalog.Driver {
	if e.Does.Has(catalog.HTTP) && e.Receiver != nil && e.Receiver.Call.Is(catalog.RetryableHTTP+".Client.StandardClient") {
		driver := catalog.Drivers[catalog.RetryableHTTP+".Client.Do"]
		return &driver
	}
	return nil
}

// drive makes a call of a retry library, as the catalog describes it.
func (m *machine) drive(e *Event, driver *catalog.Driver, signature *ir.Type) *Value {
	var body *Value
	switch {
	case driver.Protocol == catalog.Request:
		m.classifyRequest(e)
	case driver == &catalog.Declared:
		if i := slices.IndexFunc(e.Args, func(arg *Value) bool { return arg.Type.Kind == ir.FuncKind }); i >= 0 {
			body = e.Args[i]
		}
	case driver.Body < len(e.Args):
		body = e.Args[driver.Body]
	}
	if body == nil && e.Request == nil {
		return m.perform(e, signature)
	}
	e.Tx = transactionOf(e)
	policy := policyOf(e, driver)
	focused := m.activate(&Loop{Node: e.Node, Driver: driver, Policy: policy, Body: body, Call: e}, uint64(e.Node.ID))
	attempts, limit := policy[catalog.Attempts], driverRounds
	if !focused {
		limit = 2
	}
	if attempts.Known {
		limit = min(limit, int(attempts.Number))
	}
	result := m.spread(e, signature, m.null(errorType, e.Node))
	for n := 1; n <= limit; n++ {
		if focused {
			m.nextRound()
			m.trace.Supplied = m.trace.Supplied || body != nil && (body.function != nil && body.function.supplied || body.Born == 0 && body.Parent == nil)
		}
		var again bool
		if result, again = m.attempt(e, driver, policy, body, signature); !again {
			break
		}
		if n < limit {
			m.pace(e, policy)
		} else if !focused && n > 1 {
			m.record(&Event{Kind: Nested, Node: e.Node, Attempts: int(attempts.Number)})
		}
	}
	if focused {
		m.endFocus()
	}
	return result
}

func (m *machine) pace(e *Event, policy *Policy) {
	if delay := policy[catalog.Delay]; delay.Set && (!delay.Known || delay.Number > 0 || policy[catalog.Jitter].Number > 1) {
		pause := &Event{Kind: Paused, Node: e.Node, Implicit: true}
		if ctx := policy[catalog.Context].Source; ctx != nil {
			pause.Args = []*Value{ctx}
		}
		m.record(pause)
	}
}

// attempt makes one attempt of a driver and returns what the driver would return after it.
func (m *machine) attempt(e *Event, driver *catalog.Driver, policy *Policy, body *Value, signature *ir.Type) (result *Value, again bool) {
	n := e.Node
	if driver.Protocol == catalog.Request {
		send := *e
		send.Retried = true
		result = m.perform(&send, signature)
		if !send.Failed {
			return result, false
		}
		verdict := m.testWith(n, driver.Test, send.Results...)
		if check := policy[catalog.Classifier]; check.Source != nil {
			verdict = m.apply(check.Source, append([]*Value{nil}, send.Results...), n).first()
		} else if check.Set {
			verdict = m.derive(boolType, n, 22, send.Results...)
		}
		if again = m.decide(verdict, true, n); again {
			result = m.spread(e, signature, m.makeError(e, send.Results[1:]))
		}
		return result, again
	}
	var outcome, err *Value
	if driver.Transaction || driver == &catalog.Declared && body.Type.Is(ir.TakesTx) {
		err = m.transact(e, body)
	} else {
		outcome = m.apply(body, m.callbackArgs(e, body, nil), n)
		err = lastOf(outcome)
	}
	failed := err.Type.Kind != ir.Bool && err.Type != ir.Untyped && !m.isNil(err, n)
	if driver.Protocol == catalog.Condition {
		if again = !failed && !m.decide(outcome.first(), !m.failing, n); again {
			err = m.makeError(e, nil)
		}
	} else if failed {
		again = m.classifies(n, driver, policy, err)
	}
	if !failed && !again {
		err = m.null(errorType, n)
	}
	result = m.spread(e, signature, err)
	if outcome != nil && outcome.Kind == Tuple && len(outcome.Items) == len(e.Results) && driver.Protocol != catalog.Condition {
		copy(e.Results, outcome.Items)
	}
	return result, again
}

func (v *Value) first() *Value {
	if v.Kind == Tuple {
		return v.Items[0]
	}
	return v
}

// classifies reports whether a driver goes again after an error.
func (m *machine) classifies(n *ir.Node, driver *catalog.Driver, policy *Policy, err *Value) bool {
	marked, stopped := false, false
	for _, link := range err.Chain() {
		if link.Call != nil && link.Call.Callee != nil {
			if marker, ok := catalog.Find(catalog.Markers, link.Call.Callee.Name); ok && marker.Family == driver.Family {
				marked, stopped = marked || marker.Again, stopped || !marker.Again
			}
		}
		stopped = stopped || link.Kind == Object && catalog.Last(link.Type.Name) == "PermanentError"
	}
	switch classifier := policy[catalog.Classifier]; {
	case classifier.Source != nil && classifier.Source.Type.Kind == ir.FuncKind:
		return m.decide(m.apply(classifier.Source, []*Value{err}, n), true, n)
	case stopped:
		return false
	case classifier.Set:
		return m.decide(m.derive(boolType, n, 22, err), true, n)
	case driver.Protocol == catalog.Marked:
		// An error from code out of sight may have been marked there.
		if unseen := slices.IndexFunc(err.Chain(), mayBeMarked); !marked && unseen >= 0 {
			return m.decide(m.derive(boolType, n, 22, err), true, n)
		}
		return marked
	case driver.Protocol == catalog.Classified:
		return m.decide(m.testWith(n, driver.Test, err), true, n)
	}
	return true
}

func mayBeMarked(err *Value) bool {
	call := err.Call
	return err.Kind == Unknown || call != nil && (call.Callee == nil || call.Callee.Func != nil || len(err.Items) > 0 && !call.Callee.Listed)
}

// testWith asks a library's built-in classifier about a failure among the values.
func (m *machine) testWith(n *ir.Node, predicate string, values ...*Value) *Value {
	test := &Test{Kind: IsNamed, Name: predicate}
	for _, v := range values {
		for _, link := range v.Chain() {
			if link.IsFailure() || link.Kind == Unknown && link.Taint.Has(FromFailure) {
				return m.ask(n, link, test)
			}
			if link.Kind == Unknown && link.Type.Is(ir.Error) || link.Kind == Error && len(link.Items) == 0 && link.Call != nil && !link.Call.Is("fmt.Errorf") && !link.Call.Is("errors.New") {
				return m.derive(boolType, n, 23, link)
			}
		}
	}
	return m.answer(n, values[len(values)-1], false, test)
}
