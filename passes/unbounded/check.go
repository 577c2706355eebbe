package unbounded

import (
	"fmt"
	"go/token"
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
	if s.Kind != site.Retry && (s.Kind != site.Poll || s.Loop.Driver != nil) || namedEndless(s) {
		return nil
	}
	policies := s.Policies()
	if driver := s.Loop.Driver; driver != nil {
		// A library that retries its own conflicts has settled how long it goes on.
		if driver.Test == catalog.TransactionConflict || len(s.Repeats) == 0 || owesNoAnswer(s) || slices.ContainsFunc(policies, func(p *site.Policy) bool { return !p.Endless() }) {
			return nil
		}
		return rule.One(fault{site: s, policy: policies[0]}.finding())
	}
	for _, p := range policies {
		if p.Attempts == report.Unlimited && p.Repeat.Blind() && keepsAllowance(s, p) {
			return rule.One(fault{site: s, policy: p, capped: p}.finding())
		}
		if test := skippableZero(s, p); test != nil {
			stuck := *p
			stuck.Stuck = test
			return rule.One(fault{site: s, policy: &stuck}.finding())
		}
		if p.Bounded() || p.Watchful || !p.Repeat.Failed.IsOperation() || !p.Repeat.Plausible() {
			continue
		}
		f := fault{site: s, policy: p}
		paused := slices.ContainsFunc(p.Pauses, func(pause time.Duration) bool { return pause != 0 })
		if s.Kind == site.Poll && (paused || !p.Repeat.Blind() || !p.Endless()) {
			continue // only a poll that spins on failure is a fault
		}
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
		if p.Endless() && (!paused || !owesNoAnswer(s)) {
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
	if !paused && site.Compare(r.Failed, r.Again) != site.Same && r.Failed.Callback {
		return true // each round checks new input
	}
	const lasting = catalog.Serialization | catalog.Deadlock | catalog.Unauthorized | catalog.ServerError | catalog.Unavailable | catalog.NeverSent | catalog.LinkLost
	return !paused && !r.Blind() && !r.Named().Has(lasting)
}

// namedEndless reports whether the name of the helper, or of a library's policy, asks for a retry without end.
func namedEndless(s *site.Site) bool {
	if s.Loop.Driver == nil {
		return s.Node.Op == ir.Call && catalog.EndlessWords.In(s.Node.String())
	}
	return slices.ContainsFunc(s.Loop.Node.Kids[1:], func(arg *ir.Node) bool { return arg.Type.Kind != ir.FuncKind && catalog.EndlessWords.In(arg.String()) })
}

// owesNoAnswer reports whether the retry is a goroutine's work, or that of a function that
// has no way to report giving up. Such code is written to go on until it succeeds.
func owesNoAnswer(s *site.Site) bool {
	for n := range s.Path {
		if n.Op == ir.Go {
			return true
		}
	}
	lit := s.Loop.Frame.Lit
	return len(lit.Type.Items) == 0 && !slices.ContainsFunc(lit.Kids[0].Kids, func(param *ir.Node) bool { return param.Type.Name == "net/http.ResponseWriter" })
}

// keepsAllowance finds a recursion that passes on, untested, the count that its other calls use up.
func keepsAllowance(s *site.Site, p *site.Policy) bool {
	again := p.Trace.Loops[0].Again
	if s.Loop.Node.Op != ir.Lit || again == nil || !s.InRoot() || p.Trace.Loops[0].AgainFrame.Lit != s.Loop.Node {
		return false
	}
	for i, param := range s.Loop.Node.Kids[0].Kids {
		isParam := func(n *ir.Node) bool { return n.Op == ir.Var && n.Int == param.Int }
		spends := s.Loop.Node.Contains(func(n *ir.Node) bool {
			return n.Op == ir.Call && slices.ContainsFunc(n.Kids[1:], func(arg *ir.Node) bool {
				return arg.Op == ir.Binary && isParam(arg.Kids[0]) && arg.Kids[1].Op == ir.Const
			})
		})
		given := p.Trace.Loops[0].Frame.Args[i]
		if param.Type.IsInteger() && spends && slices.ContainsFunc(again.Kids[1:], isParam) && !slices.ContainsFunc(p.Trace.Events, func(e *sim.Event) bool {
			return e.Branch != nil && (e.Branch.X == given || e.Branch.Y == given)
		}) {
			return true
		}
	}
	return false
}

// skippableZero finds a countdown from a setting that is tested with == only after
// its first step, so that a setting of zero steps past it.
func skippableZero(s *site.Site, p *site.Policy) (test *sim.Event) {
	if p.Attempts != report.Unknown || !s.InRoot() || p.Timed {
		return nil
	}
	for _, e := range p.Trace.Events {
		b := e.Branch
		if b == nil || !b.Free || b.X == nil || !b.X.Type.IsInteger() || b.Test != nil || e.Round > 1 {
			continue
		}
		counted := b.X.Node != nil && b.X.Node.Token() == token.SUB && len(b.X.From) == 2 && b.X.From[0].Parent != nil && b.X.From[1].Known()
		if b.Op != token.EQL || !b.Y.Known() || b.Y.Int != 0 || !counted || e.Frame.Lit != s.Loop.Frame.Lit {
			return nil // some other test may guard the setting
		}
		test = e
	}
	return test
}

func (f fault) finding() rule.Finding {
	s, p := f.site, f.policy
	finding := rule.Finding{At: s.Anchor(), Fix: f.fix, Remedy: "cap the attempts and return the last error"}
	failing := "it"
	if p.Repeat != nil {
		failing = s.Describe(p.Repeat.Failed)
	}
	switch {
	case p.Stuck != nil && p.Attempts == report.Unknown:
		finding.Problem = fmt.Sprintf("with a limit of zero, the count of %s steps past its == test and it never ends", s.Name())
		finding.Remedy = "stop at or past the limit"
		finding.Related = []rule.Related{{Node: p.Stuck.Node, Message: "zero is already behind it"}}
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
