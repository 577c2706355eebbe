package unbounded

import (
	"fmt"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// fault is a failure that can go round for ever.
type fault struct {
	site *site.Site
	// policy describes that failure. Its Stuck is set for a limit that is never
	// reached, and its Library for a library call.
	policy *site.Policy
	// capped, if set, is another failure of the same loop that is limited.
	capped *site.Policy
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	policies := s.Policies()
	if driver := s.Loop.Driver; driver != nil {
		// A library that retries its own conflicts has settled how long it goes on.
		if driver.Test == catalog.TransactionConflict || len(s.Repeats) == 0 || slices.ContainsFunc(policies, func(p *site.Policy) bool { return !p.Endless() }) {
			return nil
		}
		return rule.One(fault{site: s, policy: policies[0]}.finding())
	}
	for _, p := range policies {
		if p.Bounded() || p.Watchful || !p.Repeat.Failed.IsOperation() || !p.Repeat.Plausible() {
			continue
		}
		f := fault{site: s, policy: p}
		paused := slices.ContainsFunc(p.Pauses, func(pause time.Duration) bool { return pause != 0 })
		if p.Stuck != nil && (paused || !p.Cancellable) {
			return rule.One(f.finding())
		}
		if healsItself(p.Repeat, paused) || slices.ContainsFunc(policies, func(other *site.Policy) bool { return other.Repeat == p.Repeat && !other.Endless() && other != p }) {
			continue
		}
		if i := slices.IndexFunc(policies, func(other *site.Policy) bool { return other.Attempts != report.Unlimited }); i >= 0 && (p.Repeat.Blind() || p.Endless()) {
			f.capped = policies[i]
			return rule.One(f.finding())
		}
		if p.Endless() && !inBackground(s) {
			return rule.One(f.finding())
		}
	}
	return nil
}

// healsItself recognizes a compare-and-swap, and a narrow failure that goes round at
// once because the way round removes its cause.
func healsItself(r *site.Repeat, paused bool) bool {
	if r.Only(catalog.Conflict | catalog.Exists | catalog.Unique) {
		return true
	}
	if slices.ContainsFunc(r.Again.Args, func(arg *sim.Value) bool { return arg.Taint.Has(sim.FromFailure) && !arg.Type.Is(ir.Error) }) {
		return true // it goes on from where the failure left it
	}
	if !paused && site.Compare(r.Failed, r.Again) != site.Same && r.Failed.Callback {
		return true // each round checks new input
	}
	const lasting = catalog.Serialization | catalog.Deadlock | catalog.Unauthorized | catalog.ServerError | catalog.Unavailable | catalog.NeverSent | catalog.LinkLost
	return !paused && !r.Blind() && !r.Named().Has(lasting)
}

// inBackground reports whether the loop is a goroutine's whole work, which nobody waits for.
func inBackground(s *site.Site) bool {
	for n := range s.Path {
		if n.Op == ir.Go {
			return true
		}
	}
	return false
}

func (f fault) finding() rule.Finding {
	s, p := f.site, f.policy
	finding := rule.Finding{At: s.Anchor(), Fix: f.fix, Remedy: "cap the attempts and return the last error"}
	failing := "it"
	if p.Repeat != nil {
		failing = s.Describe(p.Repeat.Failed)
	}
	switch {
	case p.Stuck != nil:
		finding.Problem = fmt.Sprintf("%s never reaches its limit while %s keeps failing", s.Name(), failing)
		finding.Remedy = "count every failed attempt and stop at or past the limit"
		finding.Related = []rule.Related{{Node: p.Stuck.Node, Message: "this test never ends the retry"}}
	case f.capped != nil:
		finding.Problem = fmt.Sprintf("a failure of %s goes round %s without counting towards its limit", failing, s.Name())
		finding.Remedy = "count every failed attempt"
	case p.Library != nil && liftedBy(p.Library) != nil:
		finding.Problem = fmt.Sprintf("%s reads a limit of zero as no limit and has nothing to cancel it, so it runs for as long as %s fails", s.Name(), failing)
		finding.Remedy = "give it a positive limit or a context that ends"
		finding.Related = []rule.Related{{Node: liftedBy(p.Library).Node, Message: "this means for ever"}}
	default:
		finding.Problem = fmt.Sprintf("%s has no cap, deadline or stop signal, so it runs for as long as %s fails", s.Name(), failing)
	}
	return finding
}

// liftedBy returns the zero that switched a library's limit off, or nil.
func liftedBy(knobs *sim.Policy) *sim.Value {
	for _, knob := range knobs[:catalog.Delay] {
		if !knob.Set && knob.Source != nil {
			return knob.Source
		}
	}
	return nil
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	switch p := s.Policy(); {
	case !s.Listed() || p.Timed || p.Watchful || hasDeadline(s):
	case p.Attempts == report.Unlimited:
		return rule.One(rule.Finding{At: s.Anchor(), Problem: "only cancellation or success ends " + s.Name(), Remedy: "cap the attempts or the elapsed time too"})
	case !p.Cancellable:
		return rule.One(rule.Finding{At: s.Anchor(), Problem: s.Name() + " has no cap on elapsed time, so slow attempts can hold the caller long", Remedy: "run it under a deadline"})
	}
	return nil
}

func hasDeadline(s *site.Site) bool {
	return slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool { return sim.LifeOf(sim.ContextIn(r.Failed.Inputs())).Deadline != nil })
}
