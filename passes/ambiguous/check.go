package ambiguous

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is a failure that may have come after the work was done, and goes round.
type fault struct {
	site    *site.Site
	repeat  *site.Repeat
	failure *catalog.Failure
	// work is the call that is not idempotent: the failed one, or a statement before a failed Commit.
	work *sim.Event
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	var found *fault
	for _, r := range s.Repeats {
		failure := r.Admitted(catalog.Ambiguous)
		if failure == nil || r.Again == nil || !s.Near(r.Failed, 3) && !r.Failed.Does.Has(catalog.Commits) || site.Compare(r.Failed, r.Again) >= site.Counted {
			continue
		}
		if work := unsafeWork(s, r); work != nil && (found == nil || found.repeat.Blind() && !r.Blind()) {
			found = &fault{s, r, failure, work}
		}
	}
	if found == nil {
		return nil
	}
	return rule.One(found.finding())
}

func unsafeWork(s *site.Site, r *site.Repeat) *sim.Event {
	call := r.Failed
	if key, _ := site.Key(call); key != nil || call.Does.Has(catalog.Idempotent) {
		return nil
	}
	switch {
	case call.Does.Has(catalog.Commits):
		return unguardedIncrement(r)
	case call.Tx != nil || looksFirst(r):
	case call.SQL.Accumulates && !call.SQL.Repeatable():
		return call
	case call.Request != nil && call.Does.Has(catalog.Sends) && !hasOwnID(r, call) && (creates(call.Request) || r.Only(catalog.Ambiguous) && s.Loop.Driver == nil):
		return call
	case call.Request != nil && !call.Request.Method.Known() && catalog.Last(s.Root.Name) == "RoundTrip" && !inspectsRequest(r):
		return call
	case call.Does.Has(catalog.Sends) && call.Request == nil && (catalog.PaymentVerbs[catalog.Verb(call.Name)] || call.Callee != nil && call.Callee.Listed && call.Does == catalog.Remote|catalog.Sends && call.Callee.Package != "github.com/nats-io/nats.go") && !hasOwnID(r, call):
		return call
	}
	return nil
}

// creates reports whether a POST goes to a collection, such as /orders, or to a payment.
// Many others, such as uploads to a fixed address and remote procedure calls, are idempotent.
func creates(request *sim.Request) bool {
	path := request.URL[strings.LastIndexByte(request.URL, '/')+1:]
	words := catalog.Words(path)
	if len(words) == 0 || strings.HasSuffix(path, "?") || !strings.Contains(request.URL, "/") {
		return false
	}
	last := words[len(words)-1]
	return catalog.PaymentVerbs[last] || strings.HasSuffix(last, "s") && !strings.HasSuffix(last, "us") && !strings.HasSuffix(last, "ss") && !catalog.ObserverWords[last]
}

// unguardedIncrement returns a statement of the transaction that adds to a value, if nothing in it can tell a rerun.
func unguardedIncrement(r *site.Repeat) (increment *sim.Event) {
	for _, e := range r.Done() {
		switch statement := e.SQL; {
		case e.Tx == nil:
		case statement.Kind == sqltext.Insert && !statement.Accumulates || statement.Keyed || statement.Versioned:
			return nil
		case e.Does.Has(catalog.Loads) && statement.Kind == sqltext.Select && catalog.RecordWords.In(statement.Table):
			return nil
		case statement.Accumulates:
			increment = e
		}
	}
	return increment
}

// looksFirst reports whether the way round reads something, which may show that the work was done.
func looksFirst(r *site.Repeat) bool {
	return slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
		return e.IsOperation() && e.Does.Has(catalog.Loads) && !e.Does.Has(catalog.Drains) || e.Request != nil && e.Does.Has(catalog.Loads)
	})
}

// hasOwnID reports whether the call carries a random value made before the retry, by which the server can know it.
func hasOwnID(r *site.Repeat, call *sim.Event) bool {
	return slices.ContainsFunc(call.Args, func(arg *sim.Value) bool {
		return !arg.Type.Is(ir.Context) && arg.Find(call.Time, func(v *sim.Value) bool { return v.Taint.Has(sim.FromRandom) && r.Outer(v) }) != nil
	})
}

// inspectsRequest reports whether the request's method or headers had a say in the run.
func inspectsRequest(r *site.Repeat) bool {
	request := r.Failed.Request.Message.Original()
	return slices.ContainsFunc(r.Events, func(e *sim.Event) bool {
		return e.Branch != nil && e.Branch.Value.Find(e.Time, func(v *sim.Value) bool {
			return v.Within(request) && (v == request || v.Key == "Method" || v.Key == "Header" || v.Key == "URL" || v.Key == "Path")
		}) != nil
	})
}

func (f fault) finding() rule.Finding {
	s, failed := f.site, f.repeat.Failed
	finding := rule.Finding{
		At: s.At(failed), Cause: f.work.Node, Fix: f.fix,
		Problem: fmt.Sprintf("%s is repeated after %s, when it may already have taken effect", s.Describe(failed), f.failure.Label),
		Remedy:  "retry only failures that prove it did not, or give it an idempotency key",
	}
	if f.work != failed {
		finding.At = s.Anchor()
		finding.Problem = fmt.Sprintf("%s runs the transaction again after %s at Commit, when %s may already be stored", s.Name(), f.failure.Label, s.Describe(f.work))
		finding.Remedy = "return such Commit errors to the caller, or record an idempotency key in the transaction"
		finding.Related = []rule.Related{{Node: s.At(f.work), Message: "this is not idempotent"}}
	}
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	for _, r := range s.Repeats {
		call := r.Failed
		overwrites := call.Does.Has(catalog.Saves) && !call.Does.Has(catalog.Guarded|catalog.Creates|catalog.Idempotent) && catalog.Verb(call.Name) != "delete" && call.SQL.Kind != sqltext.Delete
		if overwrites && call.Tx == nil && r.Again != nil && r.Admitted(catalog.Ambiguous) != nil && !looksFirst(r) {
			return rule.One(rule.Finding{
				At: s.At(call), Cause: call.Node,
				Problem: s.Describe(call) + " overwrites unconditionally, so a late repeat can replace a newer value",
				Remedy:  "guard the write with a version",
			})
		}
	}
	return nil
}
