package deadretry

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// unseenFailures finds the failures that the classifier would retry, if only it could see them.
func unseenFailures(s *site.Site) (faults []fault) {
	for _, stop := range s.Stops {
		if slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool { return r.Failed.Key == stop.Failed.Key }) {
			continue
		}
		for _, e := range site.Between(stop, stop.FailedAt, stop.End) {
			if f := (fault{site: s, stop: stop, test: e}); f.blinded() && f.meantToRetry() {
				faults = append(faults, f)
				break
			}
		}
	}
	return faults
}

// blinded reports whether a test says no only because fmt.Errorf stands between it and the failure.
func (f *fault) blinded() bool {
	b := f.test.Branch
	switch {
	case b == nil || b.Test == nil || b.Free || b.Take:
		return false
	case b.Test.HiddenBy != nil:
		f.shape, f.culprit = hidden, b.Test.HiddenBy
	case !unwraps(f.test) && len(b.Value.From) > 0 && slices.ContainsFunc(b.Value.From[0].Chain()[1:], (*sim.Value).IsFailure):
		f.shape, f.culprit = unopened, b.Value.From[0]
	default:
		return false
	}
	return f.culprit.Call.Is("fmt.Errorf")
}

// unwraps reports whether a test looks through an error's chain, as == and type assertions do not.
func unwraps(test *sim.Event) bool { return test.Node.Op == ir.Call }

// meantToRetry reports whether the test would send the failure round. Hiding an error is a fair
// way to stop a retry, so that takes a lost race, or a retry that has nothing else to do.
func (f *fault) meantToRetry() bool {
	s, failed := f.site, f.stop.Failed
	if !s.Near(failed, 1) || !s.InRoot() && !s.Supplied || failed.Callee != nil && slices.Contains(catalog.SingleWriters, failed.Callee.Package) {
		return false
	}
	mayConflict := failed.Tx != nil && failed.Does.Has(catalog.Saves|catalog.Commits) || failed.Does.Has(catalog.Guarded)
	if len(s.Repeats) > 0 {
		return mayConflict && slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool {
			return r.Named().Has(catalog.LostRace) && slices.ContainsFunc(r.Tests, func(e *sim.Event) bool { return e.Node == f.test.Node && e.Branch.Take })
		})
	}
	if switchedOff := s.Loop.Driver != nil && s.Kind == site.Off; switchedOff || slices.ContainsFunc(s.Successes, goesRound) {
		return false
	}
	if site.Classes(f.test.Branch.Test).Has(catalog.LostRace) && failed.Does.Has(catalog.Loads) && !failed.Does.Has(catalog.Saves) {
		return false // a read does not conflict
	}
	return failed.IsOperation() && (s.Loop.Driver != nil || s.Kind == site.Off)
}
