package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
)

// Limits on the exploration of one site.
const (
	maxSuccessRuns    = 40
	maxFailureRuns    = 40
	fewRuns           = 5
	maxFailingCalls   = 24
	leastFailingCalls = 3
	// maxKeptStops is how many runs that end the loop are kept, beyond one for each call.
	maxKeptStops    = 8
	maxAlternatives = 8
	maxSiteSteps    = 60_000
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
	if s.Loop.Driver != nil || s.finder.retries[s.Loop.Node] {
		first, second = second, first
	}
	steps = first.exploreAll()
	*s = *first
	heldBack := slices.ContainsFunc(slices.Concat(shallow.Successes, shallow.Stops), func(t *sim.Trace) bool { return t.HeldBack })
	if first == &shallow && first.Kind != Other && heldBack || first == &deep && (len(first.Repeats) == 0 || first.Kind != Retry) {
		steps += second.exploreAll()
		if second.Kind >= first.Kind && (second == &deep || len(second.Repeats) > 0) {
			*s = *second
		}
	}
	s.finder.retries[s.Loop.Node] = s.finder.retries[s.Loop.Node] || s.Kind == Retry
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
	effects := map[*ir.Node]bool{}
	successes := newSearch(s.finder.index, plan, maxSuccessRuns)
	if successes.root = s.Root; !s.InRoot() || s.Loop.Driver != nil {
		successes.steps = -maxSearchSteps // a callback is where most of the faults are
	}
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
		// An effect on a side path shows only if something fails after it on that path.
		if last := lastFallible(trace); last != nil && trace.Failed == nil && s.showsNewEffect(trace, last, effects) && len(failures) < maxFailingCalls &&
			!slices.ContainsFunc(failures, func(f failure) bool { return f.call == last }) {
			failures = append(failures, failure{last, trace.Plan})
		}
		successes.branch(trace, attempt, func(e *sim.Event) bool {
			isLoopTest := e.Branch.Statement == trace.Loops[0].Node && !e.Branch.Value.Taint.Has(sim.FromRemote)
			return e.Round <= 1 && notSignal(e) && !isLoopTest && (trace.Failed == nil || e.Time <= trace.FailedAt || e.Frame.Func == s.Root || len(s.Repeats) < 3)
		})
	}
	steps = max(0, successes.steps)
	if s.Loop.Driver == nil && len(s.Successes) > 0 && !slices.ContainsFunc(s.Successes, leftAtOnce) {
		return steps // a worker, a stream or a batch
	}
	slices.SortStableFunc(failures, func(a, b failure) int { return a.rank() - b.rank() })
	for i, f := range failures {
		if steps > maxSiteSteps && i >= leastFailingCalls {
			break
		}
		f.plan.Fail, f.plan.Rounds = f.call.Key, 3
		steps += s.fail(f)
		if f.call.Does.Has(catalog.HTTP) || len(f.call.Results) > 0 && f.call.Results[0].Type.Name == ir.HTTPResponse {
			f.plan.Status = true
			steps += s.fail(f)
		}
	}
	return steps
}

func lastFallible(trace *sim.Trace) *sim.Event {
	for _, e := range slices.Backward(trace.Events) {
		if e.Round == 1 && e.Fallible && e.IsOperation() {
			return e
		}
	}
	return nil
}

// showsNewEffect reports whether a run, before the given call, has an effect or a store that no earlier run had.
func (s *Site) showsNewEffect(trace *sim.Trace, before *sim.Event, seen map[*ir.Node]bool) (found bool) {
	for _, e := range Between(trace, trace.Begin, before.Time) {
		if !seen[e.Node] && (e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Does.Has(catalog.Sends) || e.Kind == sim.Stored && e.Frame.Func == s.Root && !e.Node.Type.Is(ir.Error)) {
			seen[e.Node], found = true, true
		}
	}
	return found
}

func leftAtOnce(trace *sim.Trace) bool { return trace.Left() && trace.Rounds <= 1 && !trace.Crashed }

// fail explores the ways that one failure can take.
//
// Most calls share one classifier, so once a failure has gone round, the others are
// tried with the same answers and only a few runs of their own.
func (s *Site) fail(f failure) (steps int) {
	search := newSearch(s.finder.index, f.plan, maxFailureRuns)
	if !s.InRoot() && (!s.Supplied || !f.call.Does.Has(catalog.Saves|catalog.Sends|catalog.Commits|catalog.HTTP)) {
		search.runs /= 2 // the helper has been explored by itself
	}
	if known := s.waysRound(f); len(known) > 0 {
		if !f.call.Does.Has(catalog.Saves | catalog.Sends | catalog.Commits | catalog.HTTP) {
			known = known[:1]
		}
		search.runs = len(known) + fewRuns
		for _, choices := range known {
			plan := f.plan
			plan.Choices = slices.Concat(plan.Choices, choices)
			search.queue = append(search.queue, variation{plan: plan})
			search.seen[choices[len(choices)-1]] = true
		}
	}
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

// waysRound returns the answers by which the first call that went round did so.
func (s *Site) waysRound(f failure) (ways [][]sim.Choice) {
	var first *Repeat
	for _, r := range s.Repeats {
		if r.Made != nil || r.Plan.Status != f.plan.Status || first != nil && r.Failed.Key != first.Failed.Key {
			continue
		}
		first = r
		late := slices.DeleteFunc(slices.Clone(r.Plan.Choices), func(c sim.Choice) bool { return !c.Late })
		if len(late) > 0 && len(ways) < maxFailureRuns/3 {
			ways = append(ways, late)
		}
	}
	return ways
}

// file adds a run with a failure to the repeats or the stops.
func (s *Site) file(trace *sim.Trace) *Repeat {
	repeat := newRepeat(trace)
	if repeat == nil {
		if !slices.ContainsFunc(s.Stops, func(other *sim.Trace) bool {
			return other.Failed.Key == trace.Failed.Key && other.Plan.Status == trace.Plan.Status
		}) || len(s.Stops) < maxKeptStops {
			s.Stops = append(s.Stops, trace)
		}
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
const maxVariations = 10

// Variations returns runs like r whose second attempt takes another way than the first
// did before the given time, at a condition on what it reads.
func (s *Site) Variations(r *Repeat, before int) []*Repeat {
	var repeats []*Repeat
	search := newSearch(s.finder.index, r.Plan, maxVariations)
	search.queue, search.root = nil, s.Root
	earlier := map[uint64]bool{}
	for _, e := range Between(r.Trace, r.Begin, before) {
		if e.Branch != nil {
			earlier[e.Branch.Point] = true
		}
	}
	for trace := r.Trace; trace != nil; trace = search.next() {
		if repeat := newRepeat(trace); repeat != nil {
			if trace != r.Trace {
				repeats = append(repeats, repeat)
			}
			nearestFirst := slices.Clone(trace.Events)
			slices.Reverse(nearestFirst)
			search.branch(trace, nearestFirst, func(e *sim.Event) bool {
				return e.Round == 2 && earlier[e.Branch.Point] && e.Branch.Late && e.Branch.Value.Taint.Has(sim.FromRemote) && e.Branch.Test == nil
			})
		}
	}
	return repeats
}
