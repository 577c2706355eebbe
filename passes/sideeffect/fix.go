package sideeffect

import (
	"slices"

	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/motion"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fix makes the effect happen once. Where a failed attempt is undone, the effect leaves the
// retry. Where it is not, the steps keep their order and a later attempt skips the one that is done.
func (f fault) fix(e *edit.Editor) bool {
	a := motion.Around(e, f.site, f.repeat, f.effect)
	if a == nil || f.begin != nil && f.effect.SQL.Kind != sqltext.None {
		return false // a statement beside the transaction may belong in it, or be meant to outlast it
	}
	faults := f.andLater(a)
	ways := []func() bool{
		func() bool { return f.resume(a) },
		func() bool { return all(faults, func(f fault) bool { return f.skipWhenDone(a) }) },
		func() bool { return f.effect.Results == nil && f.hoist(a) },
	}
	if f.undone() {
		ways = []func() bool{
			func() bool { return postpone(a, faults, true) },
			func() bool { return postpone(a, faults, false) },
			func() bool { return f.hoist(a) },
		}
	}
	return slices.ContainsFunc(ways, e.Attempt)
}

// andLater returns the fault and those that follow it in the attempt. They are fixed together, which keeps their order.
func (f fault) andLater(a *motion.Attempt) []fault {
	faults := []fault{f}
	for _, r := range f.site.Repeats {
		for _, e := range r.Done() {
			other := fault{site: f.site, repeat: r, effect: e, begin: r.OwnTx(e.Time)}
			if e.Key != 0 && e.Key != r.Failed.Key && r.Plausible() && r.Failed.IsOperation() && other.isEffect() && other.repeats() &&
				a.Step(e) != nil && a.Step(e).Pos() > a.Step(f.effect).Pos() &&
				!slices.ContainsFunc(faults, func(known fault) bool { return a.Step(known.effect) == a.Step(e) }) {
				faults = append(faults, other)
			}
		}
	}
	slices.SortFunc(faults, func(x, y fault) int { return int(a.Step(x.effect).Pos() - a.Step(y.effect).Pos()) })
	return faults
}

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}
