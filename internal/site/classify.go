package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
)

// classify tells a retry from its look-alikes, and keeps only the repeats that make it one.
func (s *Site) classify() Kind {
	if driver := s.Loop.Driver; driver != nil {
		switch attempts := s.Loop.Policy[catalog.Attempts]; {
		case len(s.Repeats) == 0 && attempts.Known && attempts.Number < 2:
			return Off
		case len(s.Repeats) == 0 && driver.Protocol == catalog.Condition:
			return Poll
		}
		return Retry
	}
	kind := Other
	kinds := make(map[*Repeat]Kind, len(s.Repeats))
	for _, r := range s.Repeats {
		kinds[r] = s.kindOf(r)
		kind = max(kind, kinds[r])
	}
	if kind == Other && len(s.Repeats) == 0 && len(s.Stops) > 0 && s.meantToRepeat() {
		return Off
	}
	s.Repeats = slices.DeleteFunc(s.Repeats, func(r *Repeat) bool { return kinds[r] == Other && (r.Again != nil || kind != Retry) })
	return kind
}

func (s *Site) kindOf(r *Repeat) Kind {
	if r.Again == nil || !r.noticed() || r.Only(catalog.Interrupted|catalog.EndOfInput) {
		return Other
	}
	paused := r.Pause() != nil
	if r.Failed.Does.Has(catalog.Streams) && catalog.Verb(r.Failed.Name) == "accept" {
		return Other
	}
	if r.Failed.Does.Has(catalog.Streams) && r.Again.Receiver != nil && r.Again.Receiver.Born < r.Begin && (!paused || !r.Failed.IsOperation()) {
		return Other
	}
	if r.Failed.Does.Has(catalog.Drains) && !r.Failed.Does.Has(catalog.HTTP) && !paused && slices.ContainsFunc(r.Failed.Args, func(arg *sim.Value) bool { return arg.Type.Is(ir.Reader) && r.Outer(arg) }) {
		return Other
	}
	if s.Loop.Node.Op == ir.Lit && !paused && !r.Failed.Does.Has(catalog.HTTP) && (r.Made != nil || r.Failed.Does.Has(catalog.Streams|catalog.Drains)) {
		return Other // a parser that backtracks
	}
	leaves, polls, advances := r.Made == nil && len(s.Successes) == 0 && r.Left() && !r.Crashed, false, false
	for _, success := range s.Successes {
		first := find(success, r.Failed.Key, 1)
		switch second := find(success, r.Failed.Key, 2); {
		case first == nil:
		case leftAtOnce(success):
			leaves = leaves || endsOnResult(success, first)
		case success.Rounds < 2:
		case second == nil || Compare(first, second) != Same:
			advances = true
		default:
			polls = true
		}
	}
	change := Compare(r.Failed, r.Again)
	for _, e := range r.Done() {
		if e.Kind == sim.Received && e.Frame.Lit == s.Loop.Frame.Lit && r.Outer(e.Receiver) && e.Results[0].Type.Name != "" {
			return Other // each round answers the next event
		}
		if e.Does.Has(catalog.Streams) && e.Receiver != nil && (r.Outer(e.Receiver.Source()) || !e.IsOperation() && len(e.Receiver.From) == 0) && !paused && e.Tx == nil {
			return Other // each round answers the next line or message
		}
		if twin := r.Twin(e); change == Reloaded && e.IsOperation() && twin != nil {
			change = max(change, Compare(e, twin)) // it was loaded from somewhere else
		}
	}
	switch {
	case !leaves || change == Streamed:
		return Other
	case polls && (s.InRoot() || !s.Supplied) && !r.Failed.Callback && !yields(r.Failed, ir.Bool) && r.Made == nil:
		if r.Failed.Does.Has(catalog.Streams) {
			return Other
		}
		return Poll
	case change == Reloaded && slices.ContainsFunc(r.Again.Args, func(arg *sim.Value) bool { return arg.Type.Kind == ir.SliceKind && arg.Taint.Has(sim.FromFailure) }):
		return Varying // it goes on from where the failure left it
	case change == Same || change == Reloaded && !advances:
		return Retry
	case advances:
		return Other
	case change == Counted && (!r.Blind() || yields(r.Failed, ir.Bool)) && !r.Only(catalog.Unique|catalog.Exists), paused && !r.Only(catalog.Unique|catalog.Exists) || r.Only(catalog.LostRace|catalog.Throttled|catalog.Unavailable):
		return Retry
	}
	return Varying
}

// endsOnResult reports whether a run left the loop because of how the call went: it
// was bound to, or a condition on some call's result was turned to let it.
func endsOnResult(success *sim.Trace, call *sim.Event) bool {
	for _, e := range slices.Backward(Between(success, call.Time, success.End)) {
		if b := e.Branch; b != nil && b.Free && slices.Contains(success.Plan.Choices, b.Choice) && e.Frame == success.Loops[0].Frame {
			return b.Value.Taint.Has(sim.FromRemote)
		}
	}
	return true
}

func yields(call *sim.Event, kind ir.Kind) bool {
	return slices.ContainsFunc(call.Results, func(v *sim.Value) bool { return v.Type.Kind == kind })
}

func find(trace *sim.Trace, key uint64, round int) *sim.Event {
	for _, e := range trace.Events {
		if e.Key == key && e.Round == round {
			return e
		}
	}
	return nil
}

// meantToRepeat reports whether a loop that never goes round after a failure counts
// its attempts or pauses between them, and never goes round after a success either.
func (s *Site) meantToRepeat() bool {
	loop := s.Loop.Node
	counts := loop.Op == ir.Range || loop.Op == ir.Loop && (loop.Kids[1].Op == ir.Assign || loop.Kids[0].Op == ir.Const)
	return s.InRoot() && counts && !loop.Is(ir.Goto) &&
		!slices.ContainsFunc(s.Successes, func(t *sim.Trace) bool { return !leftAtOnce(t) })
}

// Change is how a call's input differs from one attempt to the next.
type Change uint8

// The changes, from the least to the greatest.
const (
	Same Change = iota
	// Reloaded comes from a later remote call or from the failure.
	Reloaded
	// Drawn comes from a random source or the clock.
	Drawn
	// Counted is a number that the loop counts, and Varied anything else of its own state.
	Counted
	Varied
	// Streamed is the next item of a stream.
	Streamed
)

// Compare says how the inputs of two calls differ, contexts and attempt numbers aside.
func Compare(first, second *sim.Event) Change {
	a, b := first.Inputs(), second.Inputs()
	if len(a) != len(b) {
		return Varied
	}
	change := Same
	for i, v := range b {
		t := v.Type
		if t.Is(ir.Context|ir.Error|ir.Duration) || t.Kind == ir.FuncKind || t.IsInteger() && second.Callback || t.Item(0).Kind == ir.Interface && t.Item(0).Name != "" {
			continue
		}
		before, after := a[i].Shape(first.Time), v.Shape(second.Time)
		if v == second.Receiver && v.ID == a[i].ID {
			continue // its fields are its own business
		}
		fresh := func(taint sim.Taint) bool {
			return v.Find(second.Time, func(part *sim.Value) bool {
				source := part.Source()
				return source.Taint.Has(taint) && source.Born >= first.Time && len(source.From) == 0 || source.Call != nil && source.Call.Time > first.Time && taint == sim.FromRandom && source.Call.Does.Has(catalog.Random)
			}) != nil
		}
		switch {
		case before != after && fresh(sim.FromStream):
			change = Streamed
		case before != after && fresh(sim.FromRemote|sim.FromFailure):
			change = max(change, Reloaded)
		case before != after && (t.IsInteger() && v.Parent == nil || v == a[i] && onlyCounts(v, first.Time, second.Time)):
			change = max(change, Counted)
		case before != after:
			change = max(change, Varied)
		case v != second.Receiver && (t.IsScalar() || second.SQL.Writes()) && (fresh(sim.FromRandom) || t.IsInteger() && v.Taint.Has(sim.FromClock) && v.Born > first.Time):
			change = max(change, Drawn)
		}
	}
	return change
}

// onlyCounts reports whether an object changed in nothing but numbers and flags between two times.
func onlyCounts(v *sim.Value, from, to int) bool {
	return !slices.ContainsFunc(v.Parts(to), func(part sim.Store) bool {
		return part.Time >= from && part.Key != sim.Whole && !part.Value.Type.IsInteger() && part.Value.Type.Kind != ir.Bool
	})
}
