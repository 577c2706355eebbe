package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/summary"
)

// search runs variations of a plan, each with one more condition turned the other
// way, until every outcome that it is asked about has been seen or its runs are spent.
type search struct {
	index *summary.Index
	queue []variation
	seen  map[sim.Choice]bool
	runs  int
	steps int
	// root, if set, is the function whose own conditions are turned before others.
	root *ir.Func
	// cause is the condition that was turned for the latest run.
	cause *sim.Event
	// lookAhead, if set, cuts a run off that many rounds after its cause.
	lookAhead int
}

type variation struct {
	plan  sim.Plan
	cause *sim.Event
	// rank orders the queue: tests of the failure first, then the shallowest conditions.
	rank int
}

func newSearch(index *summary.Index, plan sim.Plan, runs int) *search {
	return &search{index: index, queue: []variation{{plan: plan}}, seen: map[sim.Choice]bool{}, runs: runs}
}

// maxSearchSteps bounds a search whose runs are long.
const maxSearchSteps = 16_000

func (s *search) next() *sim.Trace {
	if len(s.queue) == 0 || s.runs == 0 || s.steps > maxSearchSteps {
		return nil
	}
	plan := s.queue[0].plan
	if s.cause = s.queue[0].cause; s.lookAhead > 0 {
		plan.Rounds = s.cause.Round + s.lookAhead
	}
	s.queue = s.queue[1:]
	s.runs--
	trace := sim.Run(s.index, plan)
	s.steps += trace.Steps
	return trace
}

// branch queues the other outcome of each free condition among the events that want accepts.
func (s *search) branch(trace *sim.Trace, events []*sim.Event, want func(*sim.Event) bool) {
	for _, e := range events {
		b := e.Branch
		if b == nil || !b.Free {
			continue
		}
		s.seen[b.Choice] = true
		if other := b.Flipped(); !s.seen[other] && want(e) {
			s.seen[other] = true
			next := variation{plan: trace.Plan.With(other), cause: e}
			if b.Test == nil && e.Frame.Func == s.root {
				next.rank = 1
			} else if b.Test == nil {
				next.rank = 2 + e.Frame.Depth
			} else if b.Test.Kind == sim.Unreadable || b.Test.Kind == sim.Aside {
				next.rank = 1
			}
			at, _ := slices.BinarySearchFunc(s.queue, next.rank+1, func(v variation, rank int) int { return v.rank - rank })
			s.queue = slices.Insert(s.queue, at, next)
		}
	}
}

// Between returns the events of a trace after one time and before another; 0 is its end.
func Between(trace *sim.Trace, after, before int) []*sim.Event {
	from := slices.IndexFunc(trace.Events, func(e *sim.Event) bool { return e.Time > after })
	if from < 0 {
		return nil
	}
	events := trace.Events[from:]
	if to := slices.IndexFunc(events, func(e *sim.Event) bool { return e.Time >= before }); before > 0 && to >= 0 {
		return events[:to]
	}
	return events
}

func notSignal(e *sim.Event) bool { return !e.Branch.Value.Taint.Has(sim.FromSignal) }
