package backoff

import (
	"fmt"
	"go/token"
	"math"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// shape is a way in which a pause goes wrong.
type shape uint8

const (
	missing shape = iota
	skipped
	unitless
	unitTwice
	overflows
	uncapped
	rebuilt
	// singleRepeat, fixedInterval and noJitter are policy advice.
	singleRepeat
	fixedInterval
	noJitter
)

// fault is a retry whose pause is wrong.
type fault struct {
	site   *site.Site
	policy *site.Policy
	shape  shape
	// pause is the wait in a loop, and duration the wrong value; either may be nil.
	pause    *sim.Event
	duration *sim.Value
}

const (
	// smallCap is the most attempts that may follow each other at once.
	smallCap = 4
	// tooShort and tooLong are pauses that nobody means.
	tooShort = 100 * time.Microsecond
	tooLong  = 7 * 24 * time.Hour
)

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	for _, p := range s.Policies() {
		// A helper's pauses are its caller's concern only if the caller sets them.
		f := fault{site: s, policy: p}
		if p.Repeat != nil && (f.miscalculated() && (s.InRoot() || s.Owns(f.duration.Node)) || s.InRoot() && f.unpaced()) {
			return rule.One(f.finding())
		}
	}
	return nil
}

func (f *fault) miscalculated() bool {
	if knobs := f.policy.Library; knobs != nil {
		f.duration = knobs[catalog.Delay].Source
		return f.duration != nil && f.wrongUnit()
	}
	var pauses []*sim.Event
	for _, e := range f.policy.Trace.Events {
		if e.Kind == sim.Paused && e.Round > 0 && e.Duration != nil {
			pauses = append(pauses, e)
		}
	}
	if len(pauses) == 0 {
		return false
	}
	if f.pause, f.duration = pauses[0], pauses[0].Duration; f.restarts() {
		f.shape = rebuilt
		return true
	}
	if f.wrongUnit() && (f.shape == unitTwice || slices.Max(f.policy.Pauses) < tooShort) {
		return true
	}
	for i, e := range pauses[1:] {
		before, now := pauses[i].Duration, e.Duration
		if e.Node != pauses[i].Node || before.Kind != sim.Constant || now.Kind != sim.Constant || f.policy.Attempts == report.Unknown || f.policy.Timed || f.mayBeGuarded(pauses[i], e) {
			break
		}
		if f.pause, f.duration, f.shape = e, now, overflows; now.Int <= 0 && before.Int > 0 && e.Round > 8 {
			return true
		}
		if f.shape = uncapped; time.Duration(now.Int) > tooLong {
			return f.policy.Attempts > 0 // without a cap, a deadline may end it first, or that is the fault
		}
	}
	return false
}

// mayBeGuarded reports whether an open condition on numbers lies between two pauses.
func (f *fault) mayBeGuarded(from, to *sim.Event) bool {
	return slices.ContainsFunc(site.Between(f.policy.Trace, from.Time, to.Time), func(e *sim.Event) bool {
		b := e.Branch
		return b != nil && b.Free && b.Test == nil && b.X != nil && (b.X.Type.IsInteger() || b.X.Type.Kind == ir.Float)
	})
}

func (f *fault) wrongUnit() bool {
	d := f.duration
	if d.Kind != sim.Constant || d.Int == 0 {
		return false
	}
	units := 0
	d.Walk(math.MaxInt, func(v *sim.Value) bool {
		if v.Node != nil && v.Node.Is(ir.Scaled) {
			units++
		}
		return true
	})
	switch length := time.Duration(d.Int); {
	case units == 0 && 1 < length && length < tooShort:
		f.shape = unitless
	case units > 1 && d.Node.Token() == token.MUL && (length > tooLong || length < 0):
		f.shape = unitTwice
	default:
		return false
	}
	return true
}

// restarts reports whether the pause comes from a growing policy or variable that each round makes anew.
func (f *fault) restarts() bool {
	if next := f.duration.Call; next != nil && next.Name == "NextBackOff" && next.Receiver != nil {
		made := next.Receiver.Call
		return made != nil && made.Round > 0 && made.Name == "NewExponentialBackOff"
	}
	loop := f.site.Loop
	if loop.Node.Op != ir.Loop && loop.Node.Op != ir.Range || !f.duration.Known() || slices.Max(f.policy.Pauses) != f.policy.Pauses[0] {
		return false
	}
	declared := map[int64]bool{}
	nested := loop.Node.Kids[2].Contains(func(n *ir.Node) bool { return n.Op == ir.Loop || n.Op == ir.Range })
	return !nested && loop.Node.Kids[2].Contains(func(n *ir.Node) bool {
		if n.Op != ir.Assign || n.Kids[0].Op != ir.Var || !n.Kids[0].Type.Is(ir.Duration) || len(n.Kids) != 2 {
			return false
		}
		v, value := n.Kids[0], n.Kids[1]
		declared[v.Int] = declared[v.Int] || v.Is(ir.Define)
		grows := value.Op == ir.Binary && value.Token() == token.MUL && value.Kids[0].Op == ir.Var && value.Kids[0].Int == v.Int
		return grows && declared[v.Int] && n.ID > f.pause.Node.ID && f.pause.Frame.Lit == loop.Frame.Lit
	})
}

// unpaced reports whether the same remote call follows its failure at once, many times over.
func (f *fault) unpaced() bool {
	p, r := f.policy, f.policy.Repeat
	const noWaitDue = catalog.LostRace | catalog.Busy | catalog.StatementLock | catalog.LockTimeout | catalog.Timeout | catalog.NoRows |
		catalog.Unauthorized | catalog.Exists | catalog.Unique | catalog.NotFound | catalog.LinkLost
	if r.Again == nil || !r.Failed.IsOperation() || r.Failed.Does.Has(catalog.Blocks|catalog.Streams) || site.Compare(r.Failed, r.Again) != site.Same ||
		r.Only(noWaitDue) || r.Unsure() || !r.Plausible() || !r.Blind() && r.Named() == 0 && (r.Made == nil || r.Made.Kind != sim.Unknown) {
		return false
	}
	for _, e := range p.Trace.Events {
		mayWait := e.Kind == sim.Paused && (e.Duration == nil || !e.Duration.Known() || e.Duration.Int > 0) || e.Kind == sim.Received && e.Results[0].Call == nil || e.Does.Has(catalog.Blocks) ||
			e.Kind == sim.Called && !e.Does.Has(catalog.Pure|catalog.Observes|catalog.Clock|catalog.Random|catalog.Closes) && e.Key != r.Failed.Key && e.Time > r.FailedAt && mayHideWait(r, e)
		if e.Round > 0 && mayWait {
			return false
		}
	}
	if f.shape, f.pause, f.duration = missing, nil, nil; p.Library != nil {
		return f.site.Loop.Driver.Test == "" && (p.Attempts == report.Unlimited || p.Attempts > smallCap) && p.Library[catalog.Delay].Known == p.Library[catalog.Delay].Set && p.Library[catalog.Delay].Number == 0 && !p.Jitter
	}
	many := p.Attempts == report.Unlimited && !p.Watchful || p.Attempts > smallCap
	for _, other := range f.site.Repeats {
		if f.pause = other.Pause(); f.pause != nil {
			f.shape = skipped
			// A pause that a setting switches off is the setting's business.
			return (r.Blind() || r.Named().Has(catalog.Throttled)) && !slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
				return e.Branch != nil && e.Branch.Free && e.Branch.Test == nil && !e.Branch.Value.Taint.Has(sim.FromSignal) &&
					(e.Branch.X != nil && e.Branch.X.Type.Is(ir.Duration) || e.Branch.Statement.Contains(func(n *ir.Node) bool { return slices.Contains(site.Path(f.pause), n) }))
			}) && many
		}
	}
	return many && (p.Attempts == report.Unlimited || !r.Failed.Callback)
}

// mayHideWait reports whether an opaque call on the way round may pause, or repair the failure.
func mayHideWait(r *site.Repeat, e *sim.Event) bool {
	return e.Round == 1 || e.Callee == nil || !e.IsOperation() && e.Callee.Func == nil && !catalog.IsStandard(e.Callee.Package) ||
		e.IsOperation() && !slices.ContainsFunc(r.Done(), func(first *sim.Event) bool { return first.Key == e.Key })
}

var messages = map[shape][2]string{
	missing:       {"%s calls %s again at once after a failure", "pause between attempts"},
	skipped:       {"%s skips its pause when %s fails this way", "pause on every way round"},
	unitless:      {"the pause of %s has no unit, so %s is repeated after nanoseconds", "multiply it by a unit such as time.Millisecond"},
	unitTwice:     {"the pause of %s is a duration multiplied by a unit again, so %s is not repeated for years", "drop the second unit"},
	overflows:     {"the pause of %s overflows after many failures, and then %s is repeated at once", "limit the exponent before computing the pause"},
	uncapped:      {"the pause of %s grows to weeks while %s keeps failing", "put a ceiling on it"},
	rebuilt:       {"%s makes its backoff anew in each round, so the pause before %s never grows", "make it once, before the loop"},
	singleRepeat:  {"%s repeats %s only once", "make several attempts, with a capped exponential backoff and jitter"},
	fixedInterval: {"%s repeats %s at a fixed interval", "use a capped exponential backoff with jitter"},
	noJitter:      {"%s has no jitter, so clients that failed together repeat %s together", "add jitter to the pause"},
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{
		At: s.Anchor(), Fix: f.fix,
		Problem: fmt.Sprintf(messages[f.shape][0], s.Name(), s.Describe(f.policy.Repeat.Failed)), Remedy: messages[f.shape][1],
	}
	if f.duration != nil {
		finding.Related = []rule.Related{{Node: f.duration.Node, Message: "the pause is computed here"}}
	} else if f.pause != nil {
		finding.Related = []rule.Related{{Node: f.pause.Node, Message: "the pause is here"}}
	}
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	p := s.Policy()
	if !s.Listed() || p.Repeat == nil || s.Loop.Driver != nil && s.Loop.Driver.Test == catalog.TransactionConflict {
		return nil
	}
	f := fault{site: s, policy: p, pause: p.Repeat.Pause()}
	pauses := slices.DeleteFunc(slices.Clone(p.Pauses), func(pause time.Duration) bool { return pause == 0 })
	if f.pause != nil {
		f.duration = f.pause.Duration
	}
	switch {
	case p.Attempts == 2:
		f.shape = singleRepeat
	case len(pauses) == 0 || p.Jitter:
		return nil
	case pauses[0] != report.Unknown && slices.Min(pauses) == slices.Max(pauses) || f.invariant():
		f.shape = fixedInterval
	case pauses[0] != report.Unknown:
		f.shape = noJitter
	default:
		return nil
	}
	return rule.One(f.finding())
}

// invariant reports whether a pause of unknown length is the same value in every round.
func (f fault) invariant() bool {
	return f.duration != nil && f.policy.Repeat.Outer(f.duration) && !slices.ContainsFunc(f.policy.Trace.Events, func(e *sim.Event) bool {
		return e.Kind == sim.Paused && e.Round > 0 && (e.Duration == nil || e.Duration.Born >= f.policy.Trace.Begin)
	})
}
