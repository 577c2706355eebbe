package site

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
)

// findExits turns the open conditions of a persistent run the other way, to learn what can end it.
func (s *Site) findExits(p *Policy) {
	search := newSearch(s.finder.index, p.Trace.Plan, maxFailureRuns)
	search.queue, search.lookAhead = nil, 3
	if p.Attempts != report.Unlimited {
		search.runs /= 4 // it ends anyway
	}
	// counting holds the conditions on a number that differs from round to round.
	counting := map[*ir.Node]bool{}
	for trace := p.Trace; trace != nil; trace = search.next() {
		if trace.Failed == nil {
			continue
		}
		if cause := search.cause; cause != nil && trace.Left() && (!p.Trace.Left() || cause.Round < p.Trace.Rounds) {
			p.addExit(cause.Branch, counting[cause.Node], trace)
			continue
		} else if cause != nil && p.Attempts == report.Unlimited && cause.Branch.Test == nil {
			// A setting that the root cannot see may switch a limit on.
			other := &Policy{Trace: trace, Attempts: report.Unlimited}
			if tries := other.measurePauses(); len(tries) >= 3 {
				if other.extrapolate(tries); other.Attempts != report.Unlimited {
					p.Attempts = report.Unknown
				}
			}
		}
		events := Between(trace, trace.FailedAt, trace.End)
		first := map[*ir.Node]uint64{}
		for _, e := range events {
			if b := e.Branch; b != nil && b.Free && b.X != nil && b.X.Type.IsInteger() {
				if first[e.Node] == 0 {
					first[e.Node] = b.Value.ID
				}
				counting[e.Node] = counting[e.Node] || first[e.Node] != b.Value.ID
			}
		}
		search.branch(trace, events, func(e *sim.Event) bool {
			// What the failed call's own answer says can end the retry, but is no limit on it.
			if source := e.Branch.Value.Find(e.Time, func(v *sim.Value) bool { return v.Source().Call != nil && v.Source().Call.Key == p.Trace.Failed.Key }); source != nil && p.Trace.Made != nil {
				return false
			}
			return e.Branch.Test == nil || e.Branch.Value.Taint.Has(sim.FromOpaque)
		})
	}
	// With ways left untried, one of them may be a way out.
	p.Watchful = p.Watchful || len(search.queue) > 0 && p.Attempts == report.Unlimited
	s.findFailingExits(p)
	if loop := s.Loop.Node; loop.Op == ir.Loop && p.Stuck == nil && p.Attempts == report.Unlimited && !p.Timed && !p.Cancellable {
		// What a callee draws for the loop's condition may run out, though its default values never do.
		draws := func(n *ir.Node) bool {
			return n.Op == ir.Call && !n.Type.Fallible() && !n.Kids[len(n.Kids)-1].Type.Is(ir.Error)
		}
		p.Watchful = p.Watchful || loop.Kids[0].Op != ir.Const && (loop.Kids[0].Contains(draws) || loop.Kids[1].Contains(draws))
	}
}

// addExit notes a condition whose other outcome ended the retry.
func (p *Policy) addExit(b *sim.Branch, counts bool, trace *sim.Trace) {
	switch taint := b.Value.Taint; {
	case taint.Has(sim.FromClock):
		p.Timed, p.Elapsed, p.Exhausted = true, timeLimit(b), cmp.Or(p.Exhausted, trace)
	case taint.Has(sim.FromSignal):
		p.Cancellable = true
	case counts && (!taint.Has(sim.FromRemote|sim.FromOpaque) || b.X.Known() || b.Y.Known() && b.Y.Born > 0):
		p.Attempts, p.Exhausted = report.Unknown, cmp.Or(p.Exhausted, trace)
	case taint.Has(sim.FromOpaque|sim.FromRemote|sim.FromShared) && (b.Y == nil || b.Y.Kind != sim.Nil || b.X.Type.Is(ir.Error)):
		p.Watchful = true
	}
}

func btoi(b bool) int {
	if b {
		return 1
	}
	return 0
}

// timeLimit returns the constant duration that a test of the clock is made against, or 0.
func timeLimit(b *sim.Branch) time.Duration {
	limit := b.Value.Find(math.MaxInt, func(v *sim.Value) bool { return v.Type.Is(ir.Duration) && v.Known() })
	if limit == nil || b.X != nil && limit != b.X && limit != b.Y {
		return 0
	}
	return time.Duration(limit.Int)
}

// findFailingExits looks for opaque calls on the way round that can end the retry by
// their error: waits, and whatever is given a context.
func (s *Site) findFailingExits(p *Policy) {
	r := p.Repeat
	for _, e := range append(slices.Clip(r.WayRound()), r.Again) {
		if e.Kind != sim.Paused && e.Kind != sim.Called || len(e.Results) == 0 && !e.Does.Has(catalog.Carries) {
			continue
		}
		ctx := sim.ContextIn(e.Inputs())
		if e.Request != nil && e.Request.Message != nil {
			if ctx = e.Request.Context(e.Time); ctx == nil && e.Request.Message.Born == 0 {
				ctx = e.Request.Message
			}
		}
		fails := e.Fallible || e.Kind == sim.Paused && len(e.Results) > 0 && e.Results[len(e.Results)-1].Type.Is(ir.Error)
		switch {
		case !fails || e.Fallible && !s.StopsOnCancel(e) || !e.Fallible && !checked(r, e):
		case ctx != nil && sim.LifeOf(ctx).Ends():
			p.Cancellable = true
			p.Watchful = p.Watchful || e.Kind == sim.Paused && e.Receiver != nil
		case e.Kind == sim.Paused || !e.IsOperation() || slices.ContainsFunc(e.Args, func(arg *sim.Value) bool { return arg.Type.Is(ir.Error) }):
			p.Watchful = p.Watchful || e != r.Again
		}
	}
}

// checked reports whether a condition with a way out looks at what a call returned.
func checked(r *Repeat, call *sim.Event) bool {
	return slices.ContainsFunc(Between(r.Trace, call.Time, r.End), func(e *sim.Event) bool {
		return e.Branch != nil && slices.Contains(call.Results, e.Branch.X) && guardsExit(e)
	})
}

// StopsOnCancel reports whether the retry ends when a call fails with a context's error.
func (s *Site) StopsOnCancel(call *sim.Event) bool {
	return !slices.ContainsFunc(s.Repeats, func(r *Repeat) bool { return r.Failed.Key == call.Key && r.Admitted(catalog.Canceled) != nil })
}
