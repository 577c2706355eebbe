package freshkey

import (
	"fmt"
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is a call whose idempotency key does not match its operation.
type fault struct {
	site *site.Site
	// call carries key under the given name.
	call *sim.Event
	key  *sim.Value
	name string
	// source is the call that makes a new key in each attempt; nil when the key wrongly stays.
	source *sim.Event
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	for _, r := range s.Repeats {
		for _, call := range append(slices.Clip(r.Done()), r.Failed) {
			twin := r.Twin(call)
			if !call.IsOperation() || twin == nil {
				continue
			}
			key, name := site.Key(call)
			again, _ := site.Key(twin)
			if key == nil || again == nil {
				continue
			}
			f := fault{site: s, call: call, key: key, name: name}
			fresh := again.Find(twin.Time, func(v *sim.Value) bool {
				return v.Call != nil && v.Call.Round == 2 && v.Call.Does.Has(catalog.Random|catalog.Clock)
			})
			// After a plain refusal nothing was done, and a new key is harmless.
			const mayBeDone = catalog.Ambiguous | catalog.ServerError | catalog.Unavailable
			if fresh != nil && s.Kind != site.Poll && (r.Named() == 0 || r.Named().Has(mayBeDone) || call != r.Failed) {
				f.source = fresh.Call
				return rule.One(f.finding())
			}
			if key.Shape(call.Time) == again.Shape(twin.Time) && fresh == nil && site.Compare(call, twin) == site.Varied {
				return rule.One(f.finding())
			}
		}
	}
	return sharedKey(s)
}

// sharedKey finds one key on two different operations of an attempt.
func sharedKey(s *site.Site) []rule.Finding {
	if s.Kind != site.Retry || len(s.Successes) == 0 {
		return nil
	}
	trace := s.Successes[0]
	users := map[uint64]*sim.Event{}
	for _, call := range site.Between(trace, trace.Begin, trace.End) {
		if !call.IsOperation() || call.Round != 1 || !call.Does.Has(catalog.Sends|catalog.Creates) || call.SQL.Kind != sqltext.None {
			continue
		}
		key, name := site.Key(call)
		if key == nil || key.Kind == sim.Reference {
			continue
		}
		if earlier := users[key.ID]; earlier != nil && earlier.Name == call.Name && site.Compare(earlier, call) == site.Varied {
			return rule.One(rule.Finding{
				At: s.At(call), Cause: call.Node,
				Problem: fmt.Sprintf("%s sends different operations under one %s, so the server takes the second for a replay", s.Describe(call), name),
				Remedy:  "derive a key for each operation",
			})
		}
		users[key.ID] = call
	}
	return nil
}

func (f fault) finding() rule.Finding {
	s := f.site
	if f.source == nil {
		return rule.Finding{
			At: s.At(f.call), Cause: f.call.Node, Fix: f.fix,
			Problem: fmt.Sprintf("the next attempt of %s changes the payload but keeps %s, so the server takes it for a replay", s.Describe(f.call), f.name),
			Remedy:  "derive the key from what changes",
		}
	}
	return rule.Finding{
		At: s.At(f.source), Cause: f.call.Node, Fix: f.fix,
		Problem: fmt.Sprintf("%s makes a new %s in each attempt, so the server cannot tell that %s is a repeat", s.Describe(f.source), f.name, s.Describe(f.call)),
		Remedy:  "make the key once, before the retry",
		Related: []rule.Related{{Node: s.At(f.call), Message: "the key is sent here"}},
	}
}
