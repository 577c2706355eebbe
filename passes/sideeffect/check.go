package sideeffect

import (
	"fmt"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is an effect that took place in an attempt which then failed, and takes place again.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	effect *sim.Event
	// begin is the start of the attempt's transaction, if the effect is inside one.
	begin *sim.Event
}

// farthest is how many calls below the attempt an effect is looked for.
const farthest = 3

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	var findings []rule.Finding
	seen := map[*ir.Node]bool{}
	for _, r := range s.Repeats {
		if !r.Plausible() || r.Made != nil && r.Unsure() || !r.Failed.IsOperation() {
			continue
		}
		for _, e := range r.Done() {
			if e.Key == 0 || e.Key == r.Failed.Key || seen[s.At(e)] || !s.Near(e, farthest) {
				continue
			}
			if f := (fault{s, r, e, r.OwnTx(e.Time)}); f.isEffect() && f.repeats() {
				seen[s.At(e)] = true
				findings = append(findings, f.finding())
			}
		}
	}
	return findings
}

// undone reports whether the attempt's own writes vanish when it fails, so that it starts from the same state.
func (f fault) undone() bool {
	return f.begin != nil || f.repeat.Failed.Does.Has(catalog.Guarded) && f.repeat.Names(catalog.Conflict) != nil
}

func (f fault) isEffect() bool {
	e, r := f.effect, f.repeat
	switch e.Kind {
	case sim.Sent:
		sent := e.Args[0]
		isSignal := sent.Known() || sent.Type.Is(ir.Error) || sent.Type.Kind == ir.Struct && sent.Type.Name == ""
		return r.Outer(e.Receiver) && (r.Made == nil || f.begin != nil) && !isSignal && !sent.Taint.Has(sim.FromClock|sim.FromStream) && !f.drained()
	case sim.Spawned:
		return f.site.Near(e, 1) && !f.ownsGoroutine() && (e.Does == 0 || e.Does&^(catalog.Observes|catalog.Pure|catalog.Closes) != 0)
	case sim.Called:
		if key, _ := site.Key(e); key != nil || e.Tx != nil || e.Does.Has(catalog.Idempotent) || f.partOfFailedCall() {
			return false
		}
		subscribes := slices.ContainsFunc(e.Args, func(arg *sim.Value) bool { return arg.Type.Kind == ir.Chan })
		// A large function of the same program may well know what it has sent.
		unseen := e.Callee != nil && e.Callee.Func != nil && !e.Callee.Func.Is(ir.Abstract) && f.begin == nil
		return e.Does.Has(catalog.Sends) && !subscribes && !unseen || e.SQL.Writes() && !e.SQL.Repeatable()
	}
	return false
}

// drained reports whether the attempt takes from the channel too, as from a semaphore or
// a pool, or waits for an answer to what it sent.
func (f fault) drained() bool {
	return slices.ContainsFunc(f.repeat.Events, func(e *sim.Event) bool {
		waits := (e.Kind == sim.Received || e.Kind == sim.Paused && len(e.Args) > 0) && f.effect.Time < e.Time && e.Time < f.repeat.FailedAt
		return waits || e.Kind == sim.Received && e.Receiver.ID == f.effect.Receiver.ID
	})
}

// ownsGoroutine reports whether the goroutine shares something that the attempt made or waits on.
func (f fault) ownsGoroutine() bool {
	e, r := f.effect, f.repeat
	for _, v := range slices.Concat(e.Args, e.Receiver.Captures(e.Time)) {
		isData := v.Type.IsScalar() || v.Type.Kind == ir.SliceKind || f.begin != nil && v.Type.Kind != ir.Chan && (v.Taint.Has(sim.FromRemote) || v.Type.Kind == ir.Struct)
		if life := sim.LifeOf(v); v.Type.Is(ir.Context) {
			isData = !life.Cancels && life.Deadline == nil
		}
		if !r.Outer(v) && !isData {
			return true
		}
	}
	return slices.ContainsFunc(site.Between(r.Trace, e.Time, r.End), func(later *sim.Event) bool {
		return later.Round == 1 && (later.Kind == sim.Received || later.Does.Has(catalog.Blocks) && !later.IsOperation())
	})
}

// partOfFailedCall reports whether the effect and the failure are two halves of one exchange:
// a request and the reading of its answer, or messages on a connection that the attempt opened.
func (f fault) partOfFailedCall() bool {
	e, failed := f.effect, f.repeat.Failed
	if e.Receiver != nil && e.SQL.Kind == sqltext.None && !e.Does.Has(catalog.HTTP) {
		if !f.repeat.Outer(e.Receiver.Root()) && e.Receiver.Root().Call != nil && e.Receiver.Root().Call.IsOperation() {
			return true
		}
		if failed.Receiver != nil && failed.Receiver.ID == e.Receiver.ID && failed.Name != e.Name && !failed.Does.Has(catalog.Saves|catalog.Sends) {
			return true
		}
	}
	if failed.Receiver != nil && len(e.Results) > 0 && site.Holds([]*sim.Value{failed.Receiver}, failed.Time, e.Results[0]) {
		return true
	}
	return failed.Does.Has(catalog.Drains|catalog.Streams) && !failed.Does.Has(catalog.HTTP) && len(e.Results) > 0 && site.Holds(failed.Inputs(), failed.Time, e.Results[0])
}

// repeats reports whether the second attempt has the same effect, with nothing asked first that could tell it was done.
func (f fault) repeats() bool {
	r := f.repeat
	twin := r.Twin(f.effect)
	if twin == nil || site.Compare(f.effect, twin) >= site.Counted || f.begin == nil && r.Resumes(f.effect.Time) {
		return false
	}
	if f.undone() {
		return true
	}
	return !slices.ContainsFunc(site.Between(r.Trace, r.Failed.Time, twin.Time), func(e *sim.Event) bool {
		if e.SQL.Kind == sqltext.Delete || e.SQL.Kind == sqltext.Schema && !e.SQL.Once {
			return twin.SQL.Writes() // the attempt clears the way first
		}
		b := e.Branch
		return b != nil && b.Free && e.Round == 2 && b.Test == nil && b.Value.Taint.Has(sim.FromRemote|sim.FromOpaque) && guards(e, twin)
	})
}

// guards reports whether a condition can keep an event from happening.
func guards(condition, e *sim.Event) bool {
	statement := condition.Branch.Statement
	return statement.Op == ir.If && (statement.Kids[1].Is(ir.Leaves) || statement.Contains(func(n *ir.Node) bool { return slices.Contains(site.Path(e), n) })) ||
		statement.Op == ir.Binary
}

func describe(s *site.Site, e *sim.Event) string {
	switch e.Kind {
	case sim.Sent:
		return "the send on " + s.Describe(e)
	case sim.Spawned:
		if e.Receiver.Literal() != nil {
			return "a go statement"
		}
		return "the goroutine " + s.Describe(e)
	}
	return s.Describe(e)
}

func (f fault) finding() rule.Finding {
	s, at := f.site, f.site.At(f.effect)
	finding := rule.Finding{
		At: at, Cause: f.effect.Node, Fix: f.fix, Related: rule.CallChain(at, f.effect, "the effect is here"),
		Problem: fmt.Sprintf("%s has already taken effect when %s fails, and the next attempt repeats it", describe(s, f.effect), s.Describe(f.repeat.Failed)),
		Remedy:  "skip it once it is done, or move it out of the retry",
	}
	if f.begin != nil {
		finding.Problem = fmt.Sprintf("%s is inside a transaction that %s runs again, and no rollback undoes it", describe(s, f.effect), s.Name())
		finding.Remedy = "move it out of the transaction"
	}
	finding.Related = append(finding.Related, rule.Related{Node: s.Anchor(), Message: "repeated by this retry"})
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	for _, trace := range s.Successes {
		var first *sim.Event
		for _, e := range site.Between(trace, trace.Begin, trace.End) {
			external := e.IsOperation() && e.Tx == nil && !e.Does.Has(catalog.Begins|catalog.Idempotent) && (e.Does.Has(catalog.HTTP) || !e.Does.Has(catalog.Loads|catalog.Drains))
			switch {
			case e.Round != 1:
			case e.Kind == sim.Sent && e.Receiver.Born < trace.Begin:
				return rule.One(rule.Finding{At: s.At(e), Cause: e.Node, Problem: describe(s, e) + " happens in every attempt", Remedy: "send after the retry has succeeded"})
			case external && first != nil && first.Node != e.Node:
				return rule.One(rule.Finding{
					At: s.At(e), Cause: first.Node, Related: []rule.Related{{Node: s.At(first), Message: "this is repeated with it"}},
					Problem: fmt.Sprintf("%s is a second external call in one attempt, so its failure repeats %s", s.Describe(e), s.Describe(first)),
					Remedy:  "retry each call by itself",
				})
			case external:
				first = e
			}
		}
	}
	return nil
}
