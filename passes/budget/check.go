package budget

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

// fault is a retry that asks for more time or attempts than there are.
type fault struct {
	site   *site.Site
	policy *site.Policy
	// inner is the Nested event of a retry that multiplies with the site.
	inner *sim.Event
	// limit is the duration that the waits cannot fit.
	limit *sim.Value
}

// leastNested is the fewest attempts, at each level, that are worth a finding when they multiply.
const leastNested = 3

func check(c *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	f := fault{site: s, policy: s.Policy()}
	for _, find := range [...]func() *rule.Finding{f.multiplied, f.pastDeadline, f.stallsEventLoop, func() *rule.Finding { return f.pastMaxWait(c.MaxWait) }} {
		if finding := find(); finding != nil {
			finding.At = s.Anchor()
			return rule.One(*finding)
		}
	}
	return nil
}

func (f fault) multiplied() *rule.Finding {
	s, outer := f.site, f.policy.Attempts
	r, inner := s.Nested()
	if inner == nil || outer < leastNested || inner.Attempts < leastNested || r.Unsure() || !r.Plausible() || !handledAlike(r, inner) {
		return nil
	}
	// An allowance that both levels draw on leaves the second round fewer attempts.
	plan := r.Plan
	plan.Persist = true
	if !slices.ContainsFunc(s.Run(plan).Events, func(e *sim.Event) bool { return e.Kind == sim.Nested && e.Round == 2 && e.Attempts == inner.Attempts }) {
		return nil
	}
	f.inner = inner
	return &rule.Finding{
		Cause: inner.Node, Fix: f.fix, Related: []rule.Related{{Node: s.At(inner), Message: "this retries already"}},
		Problem: fmt.Sprintf("%s makes %d attempts at %s, which makes %d itself: %d in all", s.Name(), outer, s.At(inner), inner.Attempts, outer*inner.Attempts),
		Remedy:  "retry at one level only",
	}
}

// handledAlike reports whether one real error can pass the tests of both levels.
// An outer level that picks its errors is not multiplied by an inner one that does not.
func handledAlike(r *site.Repeat, inner *sim.Event) bool {
	matched := r.Matched()
	if len(matched) > 0 && matched[0].Time > inner.Time {
		return false
	}
	return !slices.ContainsFunc(matched, func(e *sim.Event) bool { return e.Branch.Test.String() != matched[0].Branch.Test.String() }) || r.Admitted(^catalog.Class(0)) != nil
}

func (f fault) pastDeadline() *rule.Finding {
	p := f.policy
	if len(p.Pauses) == 0 || p.Pauses[0] <= 0 || p.Repeat == nil {
		return nil
	}
	first := p.Pauses[0]
	if p.Library != nil && p.Library[catalog.Jitter].Number <= 1 {
		first -= time.Duration(float64(first) * p.Library[catalog.Jitter].Number / 2)
	} else if p.Library == nil && p.Jitter {
		return nil
	}
	if p.Library != nil && p.Library[catalog.Elapsed].Source != nil && p.Elapsed > 0 && first >= p.Elapsed {
		f.limit = p.Library[catalog.Elapsed].Source
	} else if f.limit = deadline(p); f.limit == nil {
		return nil
	}
	// A caller that gives a shared retry little time may well want no second attempt.
	if !f.site.InRoot() && (p.Library == nil || p.Library[catalog.Delay].Source == nil || !f.site.Owns(p.Library[catalog.Delay].Source.Node)) {
		return nil
	}
	limit := time.Duration(f.limit.Int)
	finding := &rule.Finding{
		Cause: f.limit.Node, Fix: f.fix, Related: []rule.Related{{Node: f.limit.Node, Message: "the time allowed"}},
		Problem: fmt.Sprintf("the first pause of %s is %v, but all of it must end within %v, so there is no second attempt", f.site.Name(), p.Pauses[0], limit),
		Remedy:  "shorten the pauses or allow more time",
	}
	if first >= limit {
		return finding
	}
	fit := 1
	for waited := time.Duration(0); fit <= len(p.Pauses) && p.Pauses[fit-1] >= 0 && waited+p.Pauses[fit-1] < limit; fit++ {
		waited += p.Pauses[fit-1]
	}
	chosen := p.Library == nil || p.Library[catalog.Attempts].Source != nil
	if !chosen || fit > leastNested || 2*fit > p.Attempts || fit > len(p.Pauses) {
		return nil
	}
	finding.Problem = fmt.Sprintf("the pauses of %s let only %d of its %d attempts start within %v", f.site.Name(), fit, p.Attempts, limit)
	return finding
}

// deadline returns the constant timeout, set before the retry, of the context that it runs under.
func deadline(p *site.Policy) *sim.Value {
	contexts := []*sim.Value{sim.ContextIn(p.Repeat.Failed.Inputs())}
	if pause := p.Repeat.Pause(); pause != nil {
		contexts = append(contexts, pause.Args...)
	}
	for _, ctx := range contexts {
		if call := sim.LifeOf(ctx).Deadline; call != nil && call.Round == 0 && len(call.Args) > 1 && call.Args[1].Known() && call.Args[1].Int > 0 {
			return call.Args[1]
		}
	}
	return nil
}

// longStall is a wait that nobody who left a limit at its default expects of an event loop.
const longStall = 5 * time.Minute

// stallsEventLoop finds a library's long default allowance in a case of a select that has others to serve.
func (f fault) stallsEventLoop() *rule.Finding {
	s, p := f.site, f.policy
	if p.Library == nil || !s.InRoot() || p.Library[catalog.Elapsed].Source != nil || p.Attempts != report.Unlimited || p.Elapsed < longStall {
		return nil
	}
	inLoop, inSelect := false, false
	s.Loop.Frame.Lit.Walk(func(n *ir.Node) bool {
		inLoop = inLoop || s.Path[n] && n.Op == ir.Loop
		inSelect = inSelect || s.Path[n] && inLoop && n.Op == ir.Select && len(n.Kids) > 1
		return s.Path[n]
	})
	if !inSelect {
		return nil
	}
	return &rule.Finding{
		Problem: fmt.Sprintf("%s can go on for %v by default, and until then the select around it serves none of its other channels", s.Name(), p.Elapsed),
		Remedy:  "give it a short limit, or run it on a goroutine of its own",
	}
}

func (f fault) pastMaxWait(limit time.Duration) *rule.Finding {
	total := f.policy.TotalWait()
	if limit == 0 || total != report.Unlimited && total <= limit {
		return nil
	}
	if f.policy.Repeat != nil {
		if timeout := deadline(f.policy); timeout != nil && time.Duration(timeout.Int) <= limit {
			return nil
		}
	}
	wait := "without limit"
	if total > 0 {
		wait = total.Round(time.Millisecond).String() + " in all"
	}
	return &rule.Finding{
		Problem: fmt.Sprintf("%s can wait %s, more than the %v allowed", f.site.Name(), wait, limit),
		Remedy:  "make fewer attempts or shorter pauses, or run it under a deadline",
	}
}
