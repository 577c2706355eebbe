package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
)

// Limits on the exploration of one site.
const (
	maxSuccessRuns    = 24
	maxFailureRuns    = 40
	maxFailingCalls   = 24
	leastFailingCalls = 3
	maxAlternatives   = 8
	maxSiteSteps      = 60_000
)

// failure is a call that can be made to fail, with a plan that reaches it.
type failure struct {
	call *sim.Event
	plan sim.Plan
}

// rank puts first the calls whose failure says most: commits, then remote calls near the loop.
func (f failure) rank() int {
	if f.call.Does.Has(catalog.Commits) {
		return 0
	}
	return f.call.Frame.Depth/3 + 1 + 100*btoi(!f.call.IsOperation())
}

// explore runs the site with and without failures, classifies it, and returns the work done.
//
// A loop is first run with its larger callees opaque, which is cheap and enough to
// dismiss most. What may be a retry is then run in depth, for the rules to see into.
func (s *Site) explore() (steps int) {
	shallow, deep := *s, *s
	shallow.plan.Shallow = true
	first, second := &shallow, &deep
	if s.Loop.Driver != nil {
		first, second = second, first
	}
	steps = first.exploreAll()
	*s = *first
	heldBack := slices.ContainsFunc(slices.Concat(shallow.Successes, shallow.Stops), func(t *sim.Trace) bool { return t.HeldBack })
	if first == &shallow && first.Kind != Other && heldBack || first == &deep && len(first.Repeats) == 0 {
		steps += second.exploreAll()
		if second.Kind >= first.Kind && (second == &deep || len(second.Repeats) > 0) {
			*s = *second
		}
	}
	return steps
}

func (s *Site) exploreAll() (steps int) {
	steps = s.exploreFrom(s.plan)
	if len(s.Repeats) == 0 && slices.ContainsFunc(s.Stops, s.stoppedByCount) {
		// The default way to the loop may be the one that switches it off.
		for _, plan := range s.alternatives(s.Stops[0], s.plan) {
			other := Site{finder: s.finder, Target: s.Target, Loop: s.Loop, plan: plan}
			if steps += other.exploreFrom(plan); len(other.Repeats) > 0 {
				*s = other
				break
			}
		}
	}
	s.Kind = s.classify()
	return steps
}

func (s *Site) exploreFrom(plan sim.Plan) (steps int) {
	var failures []failure
	successes := newSearch(s.finder.index, plan, maxSuccessRuns)
	for trace := successes.next(); trace != nil; trace = successes.next() {
		if trace.Begin == 0 {
			continue
		}
		s.Supplied = s.Supplied || trace.Supplied
		if trace.Failed != nil {
			s.file(trace)
		} else {
			s.Successes = append(s.Successes, trace)
		}
		attempt := Between(trace, trace.Begin, trace.End)
		for _, e := range attempt {
			if e.Round == 1 && e.Fallible && (trace.Failed == nil || e.Time < trace.FailedAt) && len(failures) < maxFailingCalls &&
				!slices.ContainsFunc(failures, func(f failure) bool { return f.call.Key == e.Key }) {
				failures = append(failures, failure{e, trace.Plan})
			}
		}
		successes.branch(trace, attempt, func(e *sim.Event) bool {
			isLoopTest := e.Branch.Statement == trace.Loops[0].Node && !e.Branch.Value.Taint.Has(sim.FromRemote)
			return e.Round <= 1 && notSignal(e) && !isLoopTest
		})
	}
	steps = successes.steps
	if s.Loop.Driver == nil && !slices.ContainsFunc(s.Successes, leftAtOnce) {
		return steps // a worker, a stream or a batch
	}
	slices.SortStableFunc(failures, func(a, b failure) int { return a.rank() - b.rank() })
	for i, f := range failures {
		if steps > maxSiteSteps && i >= leastFailingCalls {
			break
		}
		f.plan.Fail, f.plan.Rounds = f.call.Key, 3
		// The first calls show the classifier; the rest mostly share it.
		runs := maxFailureRuns
		if steps > maxSiteSteps || i > leastFailingCalls {
			runs /= 5
		}
		steps += s.fail(f.plan, runs)
		if f.call.Does.Has(catalog.HTTP) || len(f.call.Results) > 0 && f.call.Results[0].Type.Name == ir.HTTPResponse {
			f.plan.Status = true
			steps += s.fail(f.plan, runs)
		}
	}
	return steps
}

func leftAtOnce(trace *sim.Trace) bool { return trace.Left() && trace.Rounds <= 1 && !trace.Crashed }

// fail explores the ways that one failure can take.
func (s *Site) fail(plan sim.Plan, runs int) (steps int) {
	search := newSearch(s.finder.index, plan, runs)
	for trace := search.next(); trace != nil; trace = search.next() {
		if trace.Failed == nil {
			continue
		}
		until := trace.End
		if repeat := s.file(trace); repeat != nil && repeat.Again != nil {
			until = repeat.Again.Time
		}
		search.branch(trace, Between(trace, trace.FailedAt, until), func(e *sim.Event) bool {
			return notSignal(e) && (e.Round == 1 || e.Branch.Test != nil || e.Frame == trace.Loops[0].Frame || !e.Branch.Late)
		})
	}
	return search.steps
}

// file adds a run with a failure to the repeats or the stops.
func (s *Site) file(trace *sim.Trace) *Repeat {
	repeat := newRepeat(trace)
	if repeat == nil {
		s.Stops = append(s.Stops, trace)
		return nil
	}
	if len(s.Repeats) == 0 {
		s.Loop = trace.Loops[0]
	}
	s.Repeats = append(s.Repeats, repeat)
	return repeat
}

// stoppedByCount reports whether a comparison of known numbers was the last word on a failure.
func (s *Site) stoppedByCount(trace *sim.Trace) bool {
	if policy := trace.Loops[0].Policy; policy != nil {
		return policy[catalog.Attempts].Known && policy[catalog.Attempts].Number < 2
	}
	for _, e := range slices.Backward(Between(trace, trace.FailedAt, trace.End)) {
		if b := e.Branch; b != nil {
			return b.Value.Known() && b.X != nil && b.X.Type.IsInteger()
		}
	}
	return false
}

// alternatives returns the plan with each of the last conditions before the loop turned the other way.
func (s *Site) alternatives(trace *sim.Trace, plan sim.Plan) []sim.Plan {
	var plans []sim.Plan
	seen := map[sim.Choice]bool{}
	for _, e := range slices.Backward(trace.Events) {
		if b := e.Branch; b != nil && b.Free && (e.Round == 0 || e.Time == 0) && !seen[b.Choice] && notSignal(e) && len(plans) < maxAlternatives {
			seen[b.Choice] = true
			plans = append(plans, plan.With(b.Flipped()))
		}
	}
	return plans
}

// maxVariations bounds the second attempts that are tried after one failure.
const maxVariations = 16

// Variations returns runs like r whose second attempt takes another way than its first.
func (s *Site) Variations(r *Repeat) []*Repeat {
	var repeats []*Repeat
	search := newSearch(s.finder.index, r.Plan, maxVariations)
	search.queue = nil
	for trace := r.Trace; trace != nil; trace = search.next() {
		if repeat := newRepeat(trace); repeat != nil {
			if trace != r.Trace {
				repeats = append(repeats, repeat)
			}
			search.branch(trace, trace.Events, func(e *sim.Event) bool {
				return e.Round == 2 && e.Branch.Late && e.Branch.Value.Taint.Has(sim.FromRemote) && e.Branch.Test == nil
			})
		}
	}
	return repeats
}
