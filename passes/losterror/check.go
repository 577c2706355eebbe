package losterror

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// fault is a function that returns a nil error when its attempts have run out.
type fault struct {
	site *site.Site
	// trace is a run in which every attempt fails, and exit the return that reports success.
	trace *sim.Trace
	exit  *sim.Event
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	// A second look, or a recursion that does not wait, may go on to answer in another way.
	if form := s.Form(); !s.Listed() || form == "second try" || form == "recursion" && s.Repeats[0].Pause() == nil {
		return nil
	}
	for _, r := range candidates(s) {
		trace := exhausted(s, r)
		if trace == nil {
			continue
		}
		if exit := exitOf(s, trace); exit != nil && exit.Frame.Lit == s.Root.Lit && reportsSuccess(exit) && !handedOn(r, trace, exit) && !discarded(s) {
			return rule.One(fault{s, trace, exit}.finding())
		}
	}
	return nil
}

// maxCandidates bounds the failures that are run to exhaustion.
const maxCandidates = 4

// candidates returns one repeat for each call whose failure is an error that matters.
func candidates(s *site.Site) (repeats []*site.Repeat) {
	for _, r := range s.Repeats {
		if r.Again != nil && r.Made == nil && s.Near(r.Failed, 1) && !r.Plan.Status && r.Plausible() && !r.Only(catalog.NoRows|catalog.NotFound|catalog.Exists|catalog.Unique) &&
			len(repeats) < maxCandidates && !slices.ContainsFunc(repeats, func(other *site.Repeat) bool { return other.Failed.Key == r.Failed.Key }) {
			repeats = append(repeats, r)
		}
	}
	return repeats
}

func exhausted(s *site.Site, r *site.Repeat) *sim.Trace {
	for _, p := range s.Policies() {
		if p.Exhausted != nil {
			plan := p.Exhausted.Plan
			plan.Fail, plan.Status = r.Plan.Fail, false
			if p.Repeat == r {
				return p.Exhausted
			}
			plan.Choices = slices.Concat(r.Plan.Choices, plan.Choices[len(p.Repeat.Plan.Choices):])
			if trace := s.Run(plan); trace.Left() && trace.Failed != nil && trace.Rounds == p.Exhausted.Rounds {
				return trace
			}
		}
	}
	return nil
}

// exitOf returns the first return after the retry from a function in the root's text.
func exitOf(s *site.Site, trace *sim.Trace) *sim.Event {
	owner := trace.Loops[0].Frame
	for owner.Func != s.Root && owner.Parent != nil {
		owner = owner.Parent
	}
	for _, e := range site.Between(trace, trace.End, 0) {
		if e.Kind == sim.Returned && e.Frame.Lit == owner.Lit {
			return e
		}
	}
	return nil
}

func reportsSuccess(exit *sim.Event) bool {
	declared := exit.Frame.Lit.Type.Items
	last := len(declared) - 1
	if last < 0 || !declared[last].Is(ir.Error) || exit.Results[last].Kind != sim.Nil {
		return false
	}
	// Another result may tell the caller.
	return !slices.ContainsFunc(exit.Results[:last], func(v *sim.Value) bool {
		return v.Type.Kind == ir.Bool || v.Find(exit.Time, func(part *sim.Value) bool { return part.IsFailure() }) != nil
	})
}

// handedOn reports whether giving up is a decision: the last failure is stored, sent or
// logged as final, or the function goes on to other work that may do instead.
func handedOn(r *site.Repeat, trace *sim.Trace, exit *sim.Event) bool {
	var last *sim.Event
	for _, e := range trace.Events {
		if e.Failed {
			last = e
		}
	}
	inEveryRound := map[*ir.Node]bool{}
	for _, e := range r.WayRound() {
		inEveryRound[e.Node] = true
	}
	for _, e := range site.Between(trace, last.Time, exit.Time) {
		carries := slices.ContainsFunc(e.Args, func(v *sim.Value) bool {
			return v.Taint.Has(sim.FromFailure) || v.Type.Item(0).Is(ir.Error) && v.Kind != sim.Nil
		})
		switch {
		case e.Kind == sim.Stored && carries && e.Node.Type.Is(ir.Error) && e.Receiver.Kind != sim.Cell:
			return true
		case e.Round == sim.After && e.Kind == sim.Called && carries:
			return true
		case e.Kind == sim.Sent || e.Kind == sim.Spawned || e.IsOperation() && !e.Does.Has(catalog.Closes):
			return true
		case e.Kind == sim.Called && !e.Does.Has(catalog.Pure) && (carries && !e.Does.Has(catalog.Observes) || e.Does.Has(catalog.Observes) && (e.Round == sim.After || !inEveryRound[e.Node])):
			return true
		case e.Branch != nil && e.Round == sim.After && e.Branch.Free:
			return true
		}
	}
	return false
}

// discarded reports whether the root assigns the retry's error to the blank identifier.
func discarded(s *site.Site) bool {
	for n := range s.Path {
		if n.Op == ir.Assign && n.Kids[len(n.Kids)-1] == s.Node && n.Kids[n.Int-1].Op == ir.Nil || n.Op == ir.Go || n.Op == ir.Defer {
			return true
		}
	}
	return false
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{
		At: s.At(f.exit), Fix: f.fix,
		Problem: fmt.Sprintf("when every attempt of %s has failed, the caller gets a nil error", s.Describe(f.trace.Failed)),
		Remedy:  "return the last error",
		Related: []rule.Related{{Node: s.At(f.trace.Failed), Message: "this error is lost"}},
	}
	if s.Node.Op == ir.Call {
		finding.At = s.Node
	}
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	if !s.Listed() || len(s.Repeats) == 0 || s.Loop.Driver != nil && (s.Loop.Driver.Test == catalog.TransactionConflict || notifies(s.Loop)) {
		return nil
	}
	for _, r := range s.Repeats {
		if slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
			counts := e.Kind == sim.Stored && e.Receiver.Root().Born == 0 && e.Receiver.Kind != sim.Cell || e.Callee != nil && e.Callee.Package == "sync/atomic"
			return counts || e.Does.Has(catalog.Observes) || e.Kind == sim.Called && (e.Callee == nil && !e.Implicit || e.Callee != nil && e.Callee.Package == "fmt" && e.Name != "Errorf")
		}) {
			return nil
		}
	}
	return rule.One(rule.Finding{At: s.Anchor(), Problem: "the failed attempts of " + s.Name() + " are neither logged nor counted", Remedy: "log or count each one"})
}

// notifies reports whether a library call is given a hook for failed attempts.
func notifies(loop *sim.Loop) bool {
	return strings.Contains(loop.Call.Name, "Notify") || slices.ContainsFunc(loop.Call.Inputs(), func(arg *sim.Value) bool {
		return arg.Find(loop.Call.Time, func(v *sim.Value) bool {
			return v.Call != nil && (v.Call.Name == "OnRetry" || v.Call.Name == "WithNotify")
		}) != nil
	})
}
