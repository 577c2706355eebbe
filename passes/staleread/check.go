package staleread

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

// fault is a write, in the second attempt, of data that is older than the retry.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	write  *sim.Event
	// stale is the old object or part, and load the call that read it; nil for a parameter.
	stale *sim.Value
	load  *sim.Event
	// overwrite is the assignment that puts it on a reloaded object, if there is one.
	overwrite *sim.Value
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	races := slices.DeleteFunc(slices.Clone(s.Repeats), func(r *site.Repeat) bool { return r.Again == nil || !losesRace(r) })
	for _, r := range races {
		// A reload on any way round is enough, so every way must show the fault.
		if f := findStale(s, r); f != nil && !slices.ContainsFunc(races, func(other *site.Repeat) bool {
			return other != r && other.Failed.Key == r.Failed.Key && findStale(s, other) == nil
		}) {
			return rule.One(f.finding())
		}
	}
	return nil
}

// losesRace reports whether the failure that goes round can be another writer's getting there first.
func losesRace(r *site.Repeat) bool {
	call := r.Failed
	switch {
	case !call.Does.Has(catalog.Saves|catalog.Commits) || !r.Plausible():
		return false
	case r.Names(catalog.LostRace) != nil:
		return true
	case r.Made != nil:
		return call.Does.Has(catalog.Guarded) && len(r.Matched()) == 0
	}
	return call.Does.Has(catalog.Guarded) && call.SQL.Kind == sqltext.None && slices.ContainsFunc(catalog.Failures, func(f catalog.Failure) bool { return slices.Contains(f.Names, catalog.KubeConflict) && r.Admits(&f) })
}

func findStale(s *site.Site, r *site.Repeat) *fault {
	for _, write := range r.In(2) {
		if write.Kind != sim.Called || !write.Does.Has(catalog.Saves) || write.Does.Has(catalog.Creates) ||
			write != r.Again && (write.Tx == nil || r.OwnTx(r.Failed.Time) == nil) {
			continue
		}
		for _, shape := range [...]func(*fault) bool{(*fault).resent, (*fault).overwritten, (*fault).derived} {
			if f := (&fault{site: s, repeat: r, write: write}); shape(f) {
				return f
			}
		}
	}
	return nil
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{
		At: s.At(f.write), Cause: f.write.Node, Fix: f.fix,
		Problem: fmt.Sprintf("after a conflict, %s writes the caller's object again with its old version, so it conflicts again", s.Describe(f.write)),
		Remedy:  "load the object and apply the change in each attempt",
	}
	switch {
	case f.overwrite != nil:
		finding.Problem = fmt.Sprintf("%s saves a reloaded object with the %s of the old one, which undoes the other writer's change", s.Describe(f.write), editedPart(f.stale).Key)
		finding.Remedy = "apply the change to the reloaded value in each attempt"
	case f.load != nil:
		finding.Problem = fmt.Sprintf("after a conflict, %s writes again what %s loaded before the retry", s.Describe(f.write), s.Describe(f.load))
		finding.Remedy = "move the load, and what is derived from it, into the attempt"
	}
	if f.load != nil {
		finding.Related = []rule.Related{{Node: s.At(f.load), Message: "loaded once, here"}}
	}
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	for _, trace := range s.Successes {
		for _, e := range site.Between(trace, trace.Begin, trace.End) {
			for _, arg := range e.Args {
				stale := arg.Find(e.Time, func(v *sim.Value) bool { return loadOf(v) != nil && !v.Type.Is(ir.Context) })
				if e.IsOperation() && stale != nil && !catalog.IdentityWords.Ends(stale.Key) {
					load := loadOf(stale)
					return rule.One(rule.Finding{
						At: s.At(e), Cause: e.Node, Related: []rule.Related{{Node: s.At(load), Message: "loaded once, here"}},
						Problem: fmt.Sprintf("each attempt of %s uses what %s loaded before the retry, which may have changed since", s.Describe(e), s.Describe(load)),
						Remedy:  "load it in each attempt",
					})
				}
			}
		}
	}
	return nil
}
