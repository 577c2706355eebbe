package site

import (
	"math"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
)

// libraryPolicies reads a driver's settings, as they are on each way to its call.
func (s *Site) libraryPolicies() []*Policy {
	first := libraryPolicy(s.Loop.Policy)
	policies := []*Policy{first}
	base := s.Run(s.plan)
	for _, plan := range s.alternatives(base, s.plan) {
		if trace := s.Run(plan); trace.Begin > 0 {
			if other := libraryPolicy(trace.Loops[0].Policy); other.Attempts != first.Attempts || other.Elapsed != first.Elapsed || other.Cancellable != first.Cancellable {
				policies = append(policies, other)
			}
		}
	}
	if i := slices.IndexFunc(s.Repeats, func(r *Repeat) bool { return r.Again != nil }); i >= 0 {
		plan := s.Repeats[i].Plan
		plan.Persist, plan.Rounds = true, 4
		trace := s.Run(plan)
		for _, p := range policies {
			if p.Repeat, p.Trace = s.Repeats[i], trace; p.Bounded() {
				p.Exhausted = trace
			} else {
				s.findBodyExits(p)
			}
		}
	}
	return policies
}

// findBodyExits looks for a count, deadline or signal by which the callback itself ends the retry.
func (s *Site) findBodyExits(p *Policy) {
	for _, e := range p.Trace.Events {
		b := e.Branch
		switch {
		case b == nil || e.Round != 2 || b.Test != nil || !guardsExit(e) || b.Y != nil && b.Y.Kind == sim.Nil && !b.Value.Taint.Has(sim.FromSignal):
		case b.Value.Taint.Has(sim.FromSignal):
			p.Cancellable = p.Cancellable || b.Free
		case b.Value.Taint.Has(sim.FromClock):
			p.Timed = true
		case b.Free || b.X != nil && b.X.Type.IsInteger() && len(b.X.From) > 0:
			p.Watchful = true
		}
	}
	s.findFailingExits(p)
}

// maxListedPauses bounds the pauses that are worked out for a library.
const maxListedPauses = 10_000

func libraryPolicy(knobs *sim.Policy) *Policy {
	p := &Policy{Library: knobs, Attempts: report.Unlimited, Cancellable: knobs[catalog.Context].Set}
	switch attempts := knobs[catalog.Attempts]; {
	case attempts.Known && attempts.Number < hugeCount:
		p.Attempts = int(attempts.Number)
	case attempts.Set && !attempts.Known:
		p.Attempts = report.Unknown
	}
	if elapsed := knobs[catalog.Elapsed]; elapsed.Set {
		p.Timed, p.Elapsed = true, time.Duration(elapsed.Number)
	}
	jitter := knobs[catalog.Jitter]
	p.Jitter = jitter.Set && (!jitter.Known || jitter.Number > 0)
	p.listPauses(knobs)
	return p
}

// listPauses works out a library's pauses, up to whichever limit comes first.
func (p *Policy) listPauses(knobs *sim.Policy) {
	stop, left := knobs[catalog.StopDelay], float64(p.Elapsed)
	for n := 1; n <= maxListedPauses && (p.Attempts < 0 || n < p.Attempts) && (p.Elapsed <= 0 || left > 0); n++ {
		pause, known := nthPause(knobs, n)
		if !known {
			if p.Pauses = append(p.Pauses, report.Unknown); stop.Set && p.Attempts == report.Unlimited {
				p.Attempts = report.Unknown
			}
			return
		}
		if next, _ := nthPause(knobs, n+1); stop.Set && next > stop.Number && knobs[catalog.Factor].Number > 0 {
			p.Attempts = n // the library still makes this pause
		}
		if n > 1 && p.Elapsed > 0 {
			pause = min(pause, left)
		}
		if pause > math.MaxInt64 && p.Attempts < 0 { // no pause is the longest
			p.Pauses = append(p.Pauses, report.Unknown)
			return
		}
		left -= pause
		p.Pauses = append(p.Pauses, time.Duration(min(pause, math.MaxInt64/2)))
	}
}

// nthPause returns the pause after attempt n, in nanoseconds and before jitter.
func nthPause(knobs *sim.Policy, n int) (pause float64, known bool) {
	if waits := knobs[catalog.Delay].Source; waits != nil && waits.Kind == sim.List && len(waits.Items) > 0 {
		wait := waits.Items[min(n, len(waits.Items))-1]
		return wait.Float(), wait.Known()
	}
	if slices.ContainsFunc(knobs[catalog.Delay:catalog.Jitter], func(knob sim.Knob) bool { return knob.Set && !knob.Known }) {
		return 0, false
	}
	switch pause = knobs[catalog.Delay].Number; {
	case pause <= 0:
		return 0, true
	case knobs[catalog.Factor].Number == catalog.Fibonacci:
		pause *= math.Round(math.Pow(catalog.Fibonacci, float64(n+1)) / math.Sqrt(5))
	case knobs[catalog.Factor].Number > 0:
		pause *= math.Pow(knobs[catalog.Factor].Number, float64(n-1))
	}
	if ceiling := knobs[catalog.MaxDelay]; ceiling.Set && (n > 1 || ceiling.Number > 0) {
		pause = min(pause, ceiling.Number)
	}
	return pause, true
}

// TotalWait returns the longest that the pauses can last together, before jitter. It may
// be report.Unknown or report.Unlimited.
func (p *Policy) TotalWait() time.Duration {
	total := p.allPauses()
	switch {
	case p.Timed && p.Elapsed > 0 && (total < 0 || total > p.Elapsed):
		return p.Elapsed
	case total == report.Unlimited && (p.Timed || p.Watchful):
		return report.Unknown
	}
	return total
}

func (p *Policy) allPauses() time.Duration {
	if p.Attempts < 0 {
		return time.Duration(p.Attempts)
	}
	var sum, last float64
	for _, pause := range p.Pauses {
		if pause == report.Unknown {
			return report.Unknown
		}
		if sum += float64(pause); pause > 0 {
			last = float64(pause)
		}
	}
	if missing := p.Attempts - 1 - len(p.Pauses); missing > 0 {
		sum += float64(missing+btoi(p.Library == nil)) * last
	}
	return time.Duration(min(sum, math.MaxInt64/2))
}
