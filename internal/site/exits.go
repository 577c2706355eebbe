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

// findExits turns each open condition of a persistent run the other way, to learn what can end it.
func (s *Site) findExits(p *Policy, trace *sim.Trace, depth int) {
	first := map[*ir.Node]*sim.Branch{}
	tried := map[sim.Choice]bool{}
	for _, e := range trace.Events {
		b := e.Branch
		if b == nil || !b.Free || e.Round < 1 || e.Round > 3 && !b.Value.Taint.Has(sim.FromClock|sim.FromSignal) {
			continue
		}
		if earlier := first[e.Node]; earlier == nil || e.Round == 1 {
			if first[e.Node] = b; e.Round == 1 && e.Frame.Lit == s.Loop.Frame.Lit && b.Test == nil && !b.Value.Taint.Has(sim.FromSignal) && trace.Rounds > 2 {
				continue // wait for the next round, to see whether it changes
			}
		}
		if tried[b.Flipped()] || len(tried) > maxFailureRuns || b.Test != nil && !b.Value.Taint.Has(sim.FromOpaque) {
			continue
		}
		tried[b.Flipped()] = true
		plan := trace.Plan.With(b.Flipped())
		plan.Rounds = min(e.Round+2, persistentRounds)
		other := s.Run(plan)
		counts := first[e.Node].Value.ID != b.Value.ID && b.X != nil && (b.X.Known() || b.Y.Known() || b.X.Type.IsInteger())
		switch taint := b.Value.Taint; {
		case other.Failed == nil || other.Rounds < 1:
		case !other.Left() && depth < 2 && e.Frame.Depth <= s.Loop.Frame.Depth+1:
			if s.opensLimit(p, plan, e) {
				continue
			}
			s.findExits(p, other, depth+2-btoi(e.Frame.Lit == s.Loop.Frame.Lit))
		case !other.Left():
		case taint.Has(sim.FromClock):
			p.Timed, p.Elapsed, p.Exhausted = true, timeLimit(b), cmp.Or(p.Exhausted, other)
		case taint.Has(sim.FromSignal):
			p.Cancellable = true
		case counts && !taint.Has(sim.FromRemote|sim.FromOpaque):
			if p.Attempts == report.Unlimited || !trace.Left() || e.Round < trace.Rounds {
				p.Attempts, p.Exhausted = report.Unknown, cmp.Or(p.Exhausted, other)
			}
		case taint.Has(sim.FromOpaque|sim.FromRemote|sim.FromShared) && (b.Y == nil || b.Y.Kind != sim.Nil || b.X.Type.Is(ir.Error)):
			p.Watchful = true
		}
	}
	if depth == 0 {
		s.findFailingExits(p)
	}
}

// opensLimit reports whether a setting that the root cannot see switches a limit on.
func (s *Site) opensLimit(p *Policy, plan sim.Plan, e *sim.Event) bool {
	if p.Attempts != report.Unlimited || e.Branch.Value.Taint&^sim.FromShared != 0 {
		return false
	}
	plan.Rounds = persistentRounds
	if s.Run(plan).Left() {
		p.Attempts = report.Unknown
	}
	return p.Attempts == report.Unknown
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
