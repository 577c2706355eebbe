package attemptleak

import (
	"fmt"
	"math"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is something that a failed attempt opened and nothing closes.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	// event opened the resource or, for a transaction from outside, assigned over it.
	event    *sim.Event
	resource *sim.Value
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry && s.Kind != site.Poll || s.Loop.Driver != nil && s.Loop.Driver.Protocol == catalog.Request {
		return nil
	}
	for _, r := range s.Repeats {
		if !r.Plausible() || r.Unsure() || !r.Left() && r.Made == nil {
			continue
		}
		for _, e := range r.In(1) {
			f := fault{site: s, repeat: r, event: e}
			switch {
			case e.Kind == sim.Called && e.Does.Has(catalog.Opens|catalog.Begins) && !e.Implicit && len(e.Results) > 0 && e.Time <= r.Failed.Time:
				if f.resource = e.Results[0]; e.Failed && (!r.Plan.Status || e.Retried) || r.Twin(e) == nil || e.Does.Has(catalog.Begins) && (f.resource.Tx == nil || e.Tx != nil) {
					continue
				}
			case e.Kind == sim.Stored && e.Old != nil && e.Old.Tx != nil && r.Failed.Tx == e.Old.Tx && e.Args[0].Tx != nil && e.Args[0].Tx.Born > r.Failed.Time && e.Node.Type.Is(ir.Tx):
				f.resource = e.Old
			default:
				continue
			}
			if s.Near(e, 2) && (e.Request == nil || e.Request.Method.Str != "HEAD") && !f.released() && !f.takenForNil() {
				return rule.One(f.finding())
			}
		}
	}
	return nil
}

// takenForNil reports whether the run skipped a release only by supposing that there is nothing to release.
func (f fault) takenForNil() bool {
	return slices.ContainsFunc(f.repeat.WayRound(), func(e *sim.Event) bool {
		b := e.Branch
		return b != nil && b.Free && b.Y != nil && b.Y.Kind == sim.Nil && b.Take && b.X.Within(f.resource)
	})
}

// released reports whether anything in the run closes the resource or takes it over.
func (f fault) released() bool {
	r := f.repeat
	from := min(f.event.Time, r.Failed.Time)
	holds := func(e *sim.Event, values ...*sim.Value) bool { return site.Holds(values, e.Time, f.resource) }
	for _, e := range site.Between(r.Trace, from-1, 0) {
		switch e.Kind {
		case sim.Called:
			ends := e.Does.Has(catalog.Closes | catalog.RollsBack | catalog.Commits)
			switch {
			case e == f.event:
			case ends && (holds(e, e.Inputs()...) || e.Tx != nil && e.Tx == f.resource.Tx || f.cancels(e)):
				return true
			case e.Does.Has(catalog.Drains|catalog.Streams) && e.Name == "ReadAll" && holds(e, e.Args...), e.Name == "Next" && e.Receiver == f.resource:
				return true // reading to the end lets go of the connection
			case e.Does.Has(catalog.Pure|catalog.Observes|catalog.Drains) || f.resource.Tx != nil && e.SQL.Kind != sqltext.None:
			case slices.ContainsFunc(e.Args, f.isHandle) && (e.Fallible || len(e.Results) == 0 || e.Callee == nil || e.Callee.Func != nil):
				return true
			}
		case sim.Spawned:
			if holds(e, slices.Concat(e.Args, e.Receiver.Captures(e.Time))...) {
				return true
			}
		case sim.Sent:
			if holds(e, e.Args...) {
				return true
			}
		case sim.Stored:
			if e.Index != nil && holds(e, e.Args...) || e.Receiver.Kind != sim.Cell && e.Args[0] != f.resource && !e.Node.Type.Is(ir.Error) && f.isHandle(e.Args[0]) {
				return true // a pool, or the owner of a wrapper, keeps it
			}
			if kept := e.Receiver.Get(e.Name, math.MaxInt); kept != nil && e.Args[0].Type.Kind != ir.String && !e.Node.Type.Is(ir.Error) && !e.Node.Type.IsScalar() && site.Holds([]*sim.Value{kept}, math.MaxInt, f.resource) {
				return true
			}
		}
	}
	return false
}

// isHandle reports whether a value is the resource, its body, or a struct or wrapper around it.
func (f fault) isHandle(v *sim.Value) bool {
	return !v.Type.IsScalar() && !v.Type.Is(ir.Error) && v.Type.Kind != ir.Map && v.Type.Kind != ir.SliceKind && site.Holds([]*sim.Value{v}, math.MaxInt, f.resource)
}

// cancels reports whether a call is the cancel function of the context that the resource was opened under.
func (f fault) cancels(e *sim.Event) bool {
	return e.Callee == nil && e.Receiver != nil && e.Receiver.Call != nil && e.Receiver.Call.Round == 1 &&
		f.event.Does.Has(catalog.HTTP|catalog.Begins|catalog.Loads) && site.Holds(f.event.Args, f.event.Time, e.Receiver.Call.Results[0])
}

func (f fault) finding() rule.Finding {
	s := f.site
	what, remedy := "what "+s.Describe(f.event)+" opened", "close it before going round"
	switch {
	case f.event.Kind == sim.Stored:
		what, remedy = "the old transaction in "+f.event.Node.String(), "roll it back before beginning the next"
	case f.resource.Tx != nil:
		what, remedy = "the transaction of "+s.Describe(f.event), "roll it back before going round"
	case f.event.Does.Has(catalog.HTTP):
		what = "the response body of " + s.Describe(f.event)
	}
	return rule.Finding{
		At: s.At(f.event), Cause: f.event.Node, Fix: f.fix, Remedy: remedy,
		Problem: fmt.Sprintf("a failed attempt of %s leaves %s open", s.Name(), what),
		Related: rule.CallChain(s.At(f.event), f.event, "opened here"),
	}
}
