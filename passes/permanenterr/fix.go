package permanenterr

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fixer edits one retry of a refusal.
type fixer struct {
	siteedit.Retry
	fault
}

// fix corrects the classifier where this retry is its only user, and else stops at the retry itself.
func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site, Trace: f.repeat.Trace}, f}
	return !x.otherStepMayHeal() &&
		slices.ContainsFunc([]func() bool{x.listStatuses, x.dropTerms, x.extendDenyList, x.stopInLoop, x.stopInPredicate, x.stopInCallback}, e.Attempt)
}

// otherStepMayHeal reports whether the attempt has another write that the same refusal could
// leave by the next round, because its input is new or has just been read.
func (x fixer) otherStepMayHeal() bool {
	for _, r := range x.site.Repeats {
		writes := r.Failed.SQL.Kind == sqltext.Insert || r.Failed.SQL.Kind == sqltext.Update || r.Failed.Does.Has(catalog.Saves|catalog.Sends)
		if !writes || r.Failed.Key == x.repeat.Failed.Key || !r.Admits(x.failure) {
			continue
		}
		if r.Again == nil || site.Compare(r.Failed, r.Again) != site.Same ||
			slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
				return e.IsOperation() && e.Does.Has(catalog.Loads) && e.SQL.Kind != sqltext.Insert
			}) {
			return true
		}
	}
	return false
}

// hopeless returns the kinds of failure that the failed call gets every time.
func (x fixer) hopeless() catalog.Class {
	switch statement := x.repeat.Failed.SQL; {
	case x.failure.Class == catalog.BadRequest:
		return catalog.BadRequest
	case statement.Kind == sqltext.Insert && !statement.Upsert:
		return catalog.Refused
	}
	return catalog.Refused &^ catalog.Unique
}

// stops reports whether the retry ends when a test of a run comes out the other way.
func (x fixer) stops(r *site.Repeat, test *sim.Event) bool {
	other := x.site.Run(r.Plan.With(test.Branch.Flipped()))
	return test.Branch.Free && other.Failed != nil && other.Rounds == 1 && other.Left()
}
