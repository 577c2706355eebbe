package spentinput

import (
	"fmt"
	"go/token"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// fault is an input that the first attempt used up and the second relies on.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	// use is the first attempt's call or receive that spends it.
	use *sim.Event
	// input is the reader, context, channel or iterator.
	input *sim.Value
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry || s.Loop.Driver != nil && s.Loop.Driver.Protocol == catalog.Request {
		return nil
	}
	for _, r := range s.Repeats {
		if !r.Plausible() || r.Again == nil {
			continue
		}
		if f := spentReader(s, r); f != nil && !sometimesRewound(s, f) {
			return rule.One(f.finding("%s reads its input from where the failed attempt stopped", "rewind or rebuild the input in each attempt"))
		}
		if f := spentContext(s, r); f != nil {
			return rule.One(f.finding("%s is retried after a timeout with the context that has timed out", "make the timeout inside each attempt"))
		}
		if f := spentItem(s, r); f != nil {
			return rule.One(f.finding("each attempt takes the next item from %s, so that of a failed attempt is lost", "take the item before the retry"))
		}
	}
	return nil
}

func spentReader(s *site.Site, r *site.Repeat) *fault {
	if r.Only(catalog.NeverSent) {
		return nil
	}
	uses := slices.Clip(r.Done())
	// A copy that breaks off goes on from where it was; only a send starts again.
	if r.Made == nil && (r.Failed.Does.Has(catalog.HTTP) || !r.Failed.Does.Has(catalog.Drains)) {
		uses = append(uses, r.Failed)
	}
	for _, use := range uses {
		twin := r.Twin(use)
		if use.Kind != sim.Called || twin == nil || !s.Near(use, 4) {
			continue
		}
		for _, reader := range readers(r, use) {
			if slices.ContainsFunc(readers(r, twin), func(again *sim.Value) bool { return again.ID == reader.ID }) && !rewound(r, reader, twin) && !maybeBodiless(s, r, reader) {
				return &fault{s, r, use, reader}
			}
		}
	}
	return nil
}

// readers returns the readers, older than the retry, that a call reads to its end.
func readers(r *site.Repeat, call *sim.Event) (found []*sim.Value) {

	add := func(given *sim.Value) {
		given.Walk(call.Time, func(v *sim.Value) bool {
			isGlobal := v.Original().Node != nil && v.Original().Node.Op == ir.Global
			if v.Type.Is(ir.Reader) && r.Outer(v) && v.Kind != sim.Nil && !isGlobal {
				found = append(found, v)
				return false
			}
			// What is made in the attempt may wrap an old reader, but a new reader over old bytes is new.
			return v.Type.Is(ir.Reader) && !v.Call.Is("io.NewSectionReader") && (v.Call == nil || v.Call.Does.Has(catalog.Pure) && v.Call.Receiver == nil)
		})
	}
	if call.Request != nil {
		if call.Request.Body != nil && !call.Does.Has(catalog.Loads) {
			add(call.Request.Body)
		}
		return found
	}
	if !call.IsOperation() && !call.Does.Has(catalog.Drains) || call.Signature == nil || call.Does.Has(catalog.Closes) {
		return nil
	}
	for i, arg := range call.Args {
		// A function of the same program may know a home-made reader, and take its bytes whole.
		if call.Signature.Reads&(1<<i) != 0 && (call.Callee == nil || call.Callee.Func == nil || arg.Kind != sim.Object) {
			add(arg)
		} else if body := arg.Get("Body", call.Time); body != nil && arg.Kind == sim.Object && arg.Type.Name != ir.HTTPRequest {
			add(body)
		}
	}
	return found
}

func rewound(r *site.Repeat, reader *sim.Value, twin *sim.Event) bool {
	return slices.ContainsFunc(site.Between(r.Trace, r.Begin, twin.Time), func(e *sim.Event) bool {
		if e.Kind == sim.Stored {
			return e.Receiver == reader && e.Name == sim.Whole
		}
		refills := e.Does.Has(catalog.Rewinds) || e.Kind == sim.Called && reader.Type.Name == "bytes.Buffer" && e.Key != twin.Key && !e.Does.Has(catalog.Observes)
		return e.Callback && e.Time > r.Failed.Time || refills && (e.Receiver == nil || e.Callee == nil || slices.ContainsFunc(e.Inputs(), func(v *sim.Value) bool {
			return v.ID == reader.ID || reader.Within(v) || site.Holds([]*sim.Value{reader}, e.Time, v) || site.Holds([]*sim.Value{v}, e.Time, reader)
		}))
	})
}

// maybeBodiless reports whether a reader is the body of a request from elsewhere that
// may have none: the code has looked at the request, or all its callers are in sight.
func maybeBodiless(s *site.Site, r *site.Repeat, reader *sim.Value) bool {
	request := reader.Parent
	if request == nil || request.Type.Name != ir.HTTPRequest {
		return false
	}
	return request.Call != nil || !token.IsExported(catalog.Last(s.Root.Name)) || slices.ContainsFunc(r.Events, func(e *sim.Event) bool {
		return e.Branch != nil && site.Holds([]*sim.Value{e.Branch.Value}, e.Time, request) && !e.Branch.Value.Taint.Has(sim.FromSignal)
	})
}

// sometimesRewound reports whether another way round rewinds the input, so that this one
// may be impossible. Only "seek if it can" on a reader of unknown type is known to go both ways.
func sometimesRewound(s *site.Site, f *fault) bool {
	unknownType := f.input.Type.Kind == ir.Interface && !strings.Contains(f.input.Type.Name, "Seek")
	asked := slices.ContainsFunc(f.repeat.Events, func(e *sim.Event) bool {
		return e.Branch != nil && e.Branch.Free && e.Branch.Value.Node != nil && e.Branch.Value.Node.Op == ir.Assert && e.Branch.Value.From[0].ID == f.input.ID
	})
	isNil := slices.ContainsFunc(f.repeat.Events, func(e *sim.Event) bool {
		return e.Branch != nil && e.Branch.Take && e.Branch.Y != nil && e.Branch.Y.Kind == sim.Nil && e.Branch.X.ID == f.input.ID
	})
	return isNil || (!unknownType || !asked) && slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool {
		return r.Failed.Key == f.repeat.Failed.Key && r.Again != nil && r.Plan.Status == f.repeat.Plan.Status && !r.Only(catalog.NeverSent) && spentReader(s, r) == nil
	})
}

func spentContext(s *site.Site, r *site.Repeat) *fault {
	ctx := sim.ContextIn(r.Again.Inputs())
	deadline := sim.LifeOf(ctx).Deadline
	if deadline == nil || deadline.Round != 0 || !r.Only(catalog.Timeout) || !strings.Contains(r.Names(catalog.Timeout).Branch.Test.String(), "DeadlineExceeded") {
		return nil
	}
	// If the retry watches that context, the timeout is meant for all of it.
	watches := func(v *sim.Value) bool {
		return v != nil && (v.Type.Is(ir.Context) || v.Type.Kind == ir.Chan) && sim.LifeOf(v).Deadline == deadline
	}
	if policy := s.Loop.Policy; policy != nil && watches(r.Loops[0].Policy[catalog.Context].Source) {
		return nil
	}
	for _, e := range r.WayRound() {
		if e.Kind == sim.Paused && slices.ContainsFunc(e.Args, watches) || e.Branch != nil && e.Branch.Value.Find(e.Time, watches) != nil {
			return nil
		}
	}
	return &fault{s, r, r.Failed, ctx}
}

func spentItem(s *site.Site, r *site.Repeat) *fault {
	for _, e := range r.Done() {
		takes := e.Kind == sim.Received || e.Kind == sim.Called && e.Does.Has(catalog.Streams) && catalog.Verb(e.Name) != "read" && catalog.Verb(e.Name) != "peek"
		if !takes || e.Receiver == nil || !r.Outer(e.Receiver.Root()) || len(e.Results) == 0 || r.Twin(e) == nil || e.Tx != nil {
			continue
		}
		if r.Failed.Does.Has(catalog.Saves|catalog.Sends|catalog.Commits) && !rewound(r, e.Receiver, r.Twin(e)) && slices.ContainsFunc(r.In(1), func(write *sim.Event) bool {
			return write.Does.Has(catalog.Saves|catalog.Sends) && site.Holds(write.Args, write.Time, e.Results[0])
		}) {
			return &fault{s, r, e, e.Receiver}
		}
	}
	return nil
}

func (f fault) finding(problem, remedy string) rule.Finding {
	s := f.site
	finding := rule.Finding{At: s.At(f.use), Cause: f.use.Node, Fix: f.fix, Problem: fmt.Sprintf(problem, s.Describe(f.use)), Remedy: remedy}
	if f.input.Call != nil && f.input.Call.Frame != nil {
		finding.Related = []rule.Related{{Node: s.At(f.input.Call), Message: "made once, here"}}
	}
	return finding
}
