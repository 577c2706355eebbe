package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
)

// Repeat is a run in which a call failed in the first round and a second round began.
type Repeat struct {
	*sim.Trace
	// Again is the failed call in the second round, or nil if that round does without it.
	Again *sim.Event
	// Tests are the questions about the failure, with their answers, that sent it round.
	Tests []*sim.Event
}

func newRepeat(trace *sim.Trace) *Repeat {
	if trace.Failed == nil || trace.Failed.Round != 1 || trace.Rounds < 2 {
		return nil
	}
	r := &Repeat{Trace: trace, Again: find(trace, trace.Failed.Key, 2)}
	if r.Again == nil && !slices.ContainsFunc(trace.Events, func(e *sim.Event) bool { return e.Round == 2 && e.IsOperation() }) {
		return nil
	}
	for _, e := range r.WayRound() {
		if e.Branch != nil && e.Branch.Test != nil && e.Branch.Test.Kind != sim.Aside {
			r.Tests = append(r.Tests, e)
		}
	}
	return r
}

// noticed reports whether the code looked at the failure, and did not just happen to go round after it.
func (r *Repeat) noticed() bool {
	return r.Made != nil || slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
		b := e.Branch
		return b != nil && b.Value.Taint.Has(sim.FromFailure) && (r.Plan.Status || b.Value.Find(e.Time, func(v *sim.Value) bool {
			return v.IsFailure() || v.Key == "StatusCode" || v.Call == r.Failed && v.Type.IsScalar()
		}) != nil)
	})
}

// WayRound returns the events between the failure and its next try.
func (r *Repeat) WayRound() []*sim.Event {
	if r.Again != nil {
		return Between(r.Trace, r.Failed.Time, r.Again.Time)
	}
	return Between(r.Trace, r.Failed.Time, r.End)
}

// In returns the events of one round.
func (r *Repeat) In(round int) []*sim.Event {
	from := slices.IndexFunc(r.Events, func(e *sim.Event) bool { return e.Round == round })
	if from < 0 {
		return nil
	}
	to := from
	for to < len(r.Events) && r.Events[to].Round == round {
		to++
	}
	return r.Events[from:to]
}

// Twin returns the second round's run of a first-round event, or nil.
func (r *Repeat) Twin(e *sim.Event) *sim.Event { return find(r.Trace, e.Key, 2) }

// Outer reports whether a value is older than the retry.
func (r *Repeat) Outer(v *sim.Value) bool { return v.Born < r.Begin }

// Pause returns the first pause on the way round, or nil.
func (r *Repeat) Pause() *sim.Event {
	for _, e := range r.WayRound() {
		if e.Kind == sim.Paused {
			return e
		}
	}
	return nil
}

// Matched returns the tests that the failure had to pass: they name what is retried.
// A type counts only where no finer test follows it.
func (r *Repeat) Matched() []*sim.Event {
	var matched []*sim.Event
	for _, e := range r.Tests {
		if b := e.Branch; b.Take && b.Test.Kind != sim.Unreadable {
			matched = append(matched, e)
		}
	}
	isType := func(e *sim.Event) bool { return e.Branch.Test.Kind == sim.HasType }
	if slices.ContainsFunc(matched, func(e *sim.Event) bool { return !isType(e) }) {
		return slices.DeleteFunc(matched, isType)
	}
	return matched
}

// Unsure reports whether the failure went round by a test that cannot be read.
func (r *Repeat) Unsure() bool {
	return slices.ContainsFunc(r.Tests, func(e *sim.Event) bool {
		return e.Branch.Free && !e.Branch.Test.Readable()
	})
}

// Blind reports whether the failure went round without being recognized as anything.
func (r *Repeat) Blind() bool { return r.Made == nil && len(r.Matched()) == 0 && !r.Unsure() }

// Admits reports whether this failure of the catalog would take the run's way round.
func (r *Repeat) Admits(f *catalog.Failure) bool {
	if r.Made != nil || r.Failed.Does.Has(catalog.HTTP) && (r.Plan.Status != (f.Status != 0) || f.Engine != 0 || f.GRPC != 0) {
		return false
	}
	for _, e := range r.Tests {
		if b := e.Branch; b.Free {
			if truth, known := b.Test.Holds(f); !known || truth != b.Take {
				return false
			}
		}
	}
	return true
}

// Admitted returns the first failure of the given kinds that takes the run's way round, or nil.
func (r *Repeat) Admitted(kinds catalog.Class) *catalog.Failure {
	for i := range catalog.Failures {
		if f := &catalog.Failures[i]; f.Class.Has(kinds) && r.Admits(f) {
			return f
		}
	}
	return nil
}

// Classes returns the kinds of failure that a test picks out. For a home-made
// error, the vocabulary judges by its name and message.
func Classes(test *sim.Test) (kinds catalog.Class) {
	for i := range catalog.Failures {
		if truth, _ := test.Holds(&catalog.Failures[i]); truth {
			kinds |= catalog.Failures[i].Class
		}
	}
	if text := catalog.Last(test.Name) + " " + test.Message; kinds == 0 {
		if catalog.ConflictWords.In(text) {
			return catalog.Conflict
		}
		if catalog.UnknownOutcomeWords.In(text) {
			return catalog.Timeout
		}
	}
	return kinds
}

// Named returns the kinds of failure that pass all of the matched tests; none if there are no such tests.
func (r *Repeat) Named() (kinds catalog.Class) {
	for i, e := range r.Matched() {
		if picked := Classes(e.Branch.Test); i == 0 {
			kinds = picked
		} else if kinds&picked != 0 {
			kinds &= picked
		}
	}
	return kinds
}

// Names returns a matched test that picks out one of the kinds, or nil.
func (r *Repeat) Names(kinds catalog.Class) *sim.Event {
	if r.Named().Has(kinds) {
		for _, e := range r.Matched() {
			if Classes(e.Branch.Test).Has(kinds) {
				return e
			}
		}
	}
	return nil
}

// Only reports whether the matched tests pick out nothing but the given kinds.
func (r *Repeat) Only(kinds catalog.Class) bool {
	named := r.Named()
	return named != 0 && named&^kinds == 0
}

// Errors lists what the site retries: "any", "unknown", or the names and codes that its classifier matches.
func (s *Site) Errors() []string {
	var names []string
	for _, r := range s.Repeats {
		var last string
		for _, e := range r.Matched() {
			last = e.Branch.Test.String()
		}
		switch {
		case r.Unsure():
			last = "unknown"
		case r.Blind() && r.Plan.Status:
			last = "any status"
		case r.Blind() && r.Failed.Does.Has(catalog.HTTP):
			last = "any transport error"
		case r.Blind():
			return []string{"any"}
		}
		if last != "" && !slices.Contains(names, last) {
			names = append(names, last)
		}
	}
	if len(names) == 0 {
		return []string{"unknown"}
	}
	slices.Sort(names)
	return names
}

// Key returns the idempotency key that a call carries and the name that it goes by, if any.
func Key(call *sim.Event) (key *sim.Value, name string) {
	for _, input := range call.Inputs() {
		if input.Type.Is(ir.Context) && input.Call == nil {
			continue
		}
		input.Walk(call.Time, func(v *sim.Value) bool {
			for _, part := range v.Parts(call.Time) {
				if text, _ := part.Value.Text(); key == nil && catalog.IsKeyName(part.Key) && part.Value.Kind != sim.Nil && (text != "" || !part.Value.Known()) {
					key, name = part.Value, catalog.Last(trimIndex(part.Key))
				}
			}
			if made := v.Call; key == nil && made != nil && !made.IsOperation() { // an option or header set by a call
				for i, arg := range made.Args {
					if text, _ := arg.Text(); catalog.IsKeyName(text) && i+1 < len(made.Args) {
						key, name = made.Args[i+1], text
					} else if catalog.IsKeyName(made.Name) {
						key, name = arg, made.Name
					}
				}
			}
			return key == nil
		})
	}
	return key, name
}

func trimIndex(key string) string {
	if key != "" && key[0] == '[' {
		return key[1:]
	}
	return key
}

// Plausible reports whether the failed call can return the error that the run took it for.
// A driver does not return home-made errors, and a read does not conflict.
func (r *Repeat) Plausible() bool {
	call := r.Failed
	if r.Made != nil || len(r.Matched()) == 0 {
		return true
	}
	if call.Does.Has(catalog.HTTP) || call.SQL.Kind != 0 || call.Does.Has(catalog.Begins|catalog.Commits) {
		return r.Unsure() || r.Admitted(^catalog.Class(0)) != nil || !slices.ContainsFunc(r.Matched(), func(e *sim.Event) bool { return e.Branch.Test.Sentinel })
	}
	return !r.Only(catalog.Conflict) || !call.Does.Has(catalog.Loads) || call.Does.Has(catalog.Saves)
}

// OwnTx returns the call by which the first attempt began a transaction that was still open at a time, or nil.
func (r *Repeat) OwnTx(time int) (begin *sim.Event) {
	for _, e := range r.In(1) {
		switch {
		case e.Time >= time:
		case e.Does.Has(catalog.Begins) && e.Tx == nil && !e.Failed && (e.Implicit || len(e.Results) > 0 && e.Results[0].Tx != nil):
			begin = e
		case e.Does.Has(catalog.Commits|catalog.RollsBack) && e.Tx != nil && e.Tx.Begin == begin:
			begin = nil
		}
	}
	return begin
}

// Done returns the events of the first attempt that came before its failure.
func (r *Repeat) Done() []*sim.Event {
	if r.Made != nil {
		return Between(r.Trace, r.Begin, r.FailedAt)
	}
	return Between(r.Trace, r.Begin, r.Failed.Time)
}

// Holds reports whether any of the values is, holds or was computed from the wanted one.
func Holds(values []*sim.Value, time int, wanted *sim.Value) bool {
	return slices.ContainsFunc(values, func(v *sim.Value) bool {
		return v.Find(time, func(part *sim.Value) bool { return part.Within(wanted) }) != nil
	})
}

// Resumes reports whether the second attempt starts on other input than the first did before
// the given time, as from a cursor that the first one moved.
func (r *Repeat) Resumes(time int) bool {
	for _, e := range Between(r.Trace, r.Begin, time) {
		if twin := r.Twin(e); e.IsOperation() && !e.Does.Has(catalog.Begins) {
			return twin == nil || slices.ContainsFunc(twin.Args, func(arg *sim.Value) bool {
				source := arg.Source().Call
				return arg.Type.IsScalar() && source != nil && source.Round == 1 && source.Time < r.Failed.Time
			})
		}
	}
	return false
}
