package site

import (
	"go/token"
	"math"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
)

// Policy is what happens when one failure comes again in every round.
type Policy struct {
	// Repeat is the failure, and Trace the run in which it persists. Both may be nil for a library.
	Repeat *Repeat
	Trace  *sim.Trace
	// Library holds a driver's settings.
	Library *sim.Policy
	// Attempts may be report.Unknown, for a cap that cannot be read, or report.Unlimited.
	Attempts int
	// Timed is set when the clock ends the retry, after Elapsed if that is not 0.
	Timed   bool
	Elapsed time.Duration
	// Cancellable is set when a context or channel ends it, and Watchful when some other state can.
	Cancellable, Watchful bool
	// Stuck is the test of a limit that is never reached.
	Stuck *sim.Event
	// Exhausted is a run in which the attempts or the time ran out, if there is one.
	Exhausted *sim.Trace
	// Pauses holds the wait after each failed attempt that was run; each may be report.Unknown.
	Pauses []time.Duration
	Jitter bool
}

// Bounded reports whether the retry ends by itself.
func (p *Policy) Bounded() bool { return p.Attempts != report.Unlimited || p.Timed }

// Endless reports whether nothing at all ends the retry.
func (p *Policy) Endless() bool { return !p.Bounded() && !p.Cancellable && !p.Watchful }

const (
	// persistentRounds is enough for a shift by the attempt number to overflow.
	persistentRounds = 70
	// hugeCount is a cap that stands for none.
	hugeCount   = 1e9
	maxPolicies = 4
)

// Policies returns the policies of the site's distinct failures, and of the other ways to set it up.
func (s *Site) Policies() []*Policy {
	if s.policies != nil {
		return s.policies
	}
	if s.Loop.Driver != nil {
		s.policies = s.libraryPolicies()
		return s.policies
	}
	seen := map[uint64]bool{}
	for _, r := range s.Repeats {
		if way := s.wayOf(r); r.Again != nil && (s.InRoot() || len(s.policies) == 0 || s.policies[0].Attempts == report.Unlimited) && !seen[way] && len(seen) < maxPolicies {
			seen[way] = true
			s.policies = append(s.policies, s.persist(r, r.Plan, true))
		}
	}
	if len(s.policies) > 0 && (s.InRoot() || s.policies[0].Attempts != report.Unknown) {
		first := s.policies[0]
		for _, plan := range s.alternatives(first.Trace, first.Repeat.Plan) {
			if other := s.persist(first.Repeat, plan, false); other.Trace.Failed != nil && other.Trace.Rounds > 1 && other.Attempts != first.Attempts {
				s.policies = append(s.policies, other)
			}
		}
	}
	return s.policies
}

// wayOf hashes the conditions that a failure meets in the loop's own frame, other than tests of it.
func (s *Site) wayOf(r *Repeat) (way uint64) {
	for _, e := range r.WayRound() {
		if e.Frame.Lit == s.Loop.Frame.Lit && (e.Kind == sim.Paused || e.Branch != nil && e.Branch.Test == nil && e.Branch.Y != nil && e.Branch.Y.Kind != sim.Nil) {
			way = way*31 + uint64(e.Node.ID)
		}
	}
	return way
}

// Policy joins the policies: what differs between them is unknown.
func (s *Site) Policy() *Policy {
	policies := s.Policies()
	if len(policies) == 0 {
		return &Policy{Attempts: report.Unknown, Pauses: []time.Duration{report.Unknown}}
	}
	joined := *policies[0]
	for _, p := range policies[1:] {
		sameFailure := p.Repeat == joined.Repeat
		switch {
		case p.Attempts == joined.Attempts:
		case sameFailure || p.Attempts == report.Unknown || joined.Attempts == report.Unknown:
			joined.Attempts = report.Unknown
		case p.Attempts == report.Unlimited || joined.Attempts != report.Unlimited && p.Attempts > joined.Attempts:
			joined = *p
		}
		if sameFailure && p.Elapsed != joined.Elapsed {
			joined.Timed, joined.Elapsed = true, 0
		}
	}
	return &joined
}

func (s *Site) persist(r *Repeat, plan sim.Plan, findExits bool) *Policy {
	plan.Persist, plan.Rounds = true, persistentRounds
	trace := s.Run(plan)
	p := &Policy{Repeat: r, Trace: trace, Attempts: report.Unlimited}
	if trace.Failed == nil { // this way to the loop does not lead to the failure
		return p
	}
	tries := p.measurePauses()
	switch {
	case trace.Left() && len(tries) == trace.Rounds || trace.Left() && len(tries) == trace.Rounds-1:
		p.Attempts, p.Exhausted = len(tries), trace
	case trace.Left() || len(tries) < 3:
		p.Attempts = report.Unknown
	default:
		p.extrapolate(tries)
	}
	if len(tries) >= 2 && (findExits || p.Attempts == report.Unlimited) {
		s.findExits(p)
	}
	p.readPacer()
	return p
}

// measurePauses fills in the pauses and returns the first failed call of each round.
func (p *Policy) measurePauses() (tries []*sim.Event) {
	for _, e := range p.Trace.Events {
		switch {
		case e.Round <= 0:
		case e.Key == p.Trace.Failed.Key && (len(tries) == 0 || tries[len(tries)-1].Round != e.Round):
			tries, p.Pauses = append(tries, e), append(p.Pauses, 0)
		case e.Kind == sim.Paused && len(tries) > 0:
			pause := &p.Pauses[len(p.Pauses)-1]
			if e.Duration == nil || e.Duration.Kind != sim.Constant || *pause == report.Unknown {
				*pause = report.Unknown
			} else {
				*pause += max(0, time.Duration(e.Duration.Int))
			}
			p.Jitter = p.Jitter || e.Duration != nil && e.Duration.Taint.Has(sim.FromRandom)
		}
	}
	return tries
}

// extrapolate looks, in a run that was cut off, for numbers that are on their way to a limit.
func (p *Policy) extrapolate(tries []*sim.Event) {
	n := len(tries)
	earlier, later := Between(p.Trace, tries[n-3].Time, tries[n-2].Time), Between(p.Trace, tries[n-2].Time, tries[n-1].Time)
	for _, e := range later {
		b := e.Branch
		if b == nil || b.X == nil || !b.X.Known() || !b.Y.Known() || b.X.Type.Kind == ir.String || b.X.Type.Kind == ir.Bool {
			continue
		}
		i := slices.IndexFunc(earlier, func(other *sim.Event) bool {
			return other.Node == e.Node && other.Branch != nil && other.Branch.X != nil
		})
		if i < 0 {
			continue
		}
		gap := b.Y.Float() - b.X.Float()
		step := earlier[i].Branch.Y.Float() - earlier[i].Branch.X.Float() - gap
		switch left := gap / step; {
		case step == 0 && math.Abs(gap) > hugeCount && !b.X.Type.Is(ir.Duration):
		case step != 0 && left >= 0 && left < hugeCount && (b.Op != token.EQL || left == math.Trunc(left)):
			if p.Attempts = report.Unknown; guardsExit(e) {
				if p.Attempts = n - 1 + int(math.Ceil(left)); left == math.Trunc(left) && (b.Op == token.GTR || b.Op == token.LEQ) == (gap > 0) && b.Op != token.EQL {
					p.Attempts++
				}
			}
			p.Stuck = nil
			return
		case (step == 0 || left < 0) && e.Frame.Lit == p.Trace.Loops[0].Frame.Lit && isLimit(e, step):
			p.Stuck = e
		}
	}
}

// guardsExit reports whether a condition is a loop's, or that of an If with a way out.
func guardsExit(e *sim.Event) bool {
	statement := e.Branch.Statement
	return statement.Op != ir.If || statement.Contains(func(n *ir.Node) bool { return n.Op == ir.Return || n.Op == ir.Break })
}

// isLimit reports whether a comparison that stays as it is was meant to end the loop:
// it guards an exit, and one side is counted or computed in each round.
func isLimit(e *sim.Event, step float64) bool {
	b := e.Branch
	if !guardsExit(e) {
		return false
	}
	if step != 0 {
		return b.Op == token.EQL && b.Statement.Op == ir.If && b.Statement.Kids[1].Is(ir.Leaves) && b.X.Int < 0
	}
	counted := func(v *sim.Value) bool {
		return len(v.From) > 0 && v.Born > e.Time-persistentRounds && v.Node.Op != ir.Convert
	}
	return b.Op != token.EQL && b.Y.Int > 0 && (counted(b.X) || counted(b.Y) || b.Statement.Op == ir.Loop && b.X.Node.Op != ir.Const)
}
