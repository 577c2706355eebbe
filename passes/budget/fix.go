package budget

import (
	"go/ast"
	"math"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/edit"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/siteedit"
)

// fixer brings one retry within its budget.
type fixer struct {
	siteedit.Retry
	fault
}

func (f fault) fix(e *edit.Editor) bool {
	x := fixer{siteedit.Retry{Editor: e, Site: f.site}, f}
	if f.inner != nil {
		r, _ := f.site.Nested()
		x.Trace = r.Trace
		return x.redundant(r) && x.tryOnce()
	}
	return x.Attempt(x.swap) || x.shorten()
}

// redundant reports whether the inner retry repeats every failure that the site does, at
// much the same pace, so that nothing but the surplus attempts goes with the site.
func (x fixer) redundant(nested *site.Repeat) bool {
	for _, r := range x.site.Repeats {
		// The transport errors that a retrying HTTP client gives up on are those that cannot pass.
		hopeless := r.Failed.Key == nested.Failed.Key && r.Failed.Node == x.inner.Node && r.Failed.Does.Has(catalog.HTTP) && !r.Plan.Status
		if !hopeless && r.Plausible() && !slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool { return e.Kind == sim.Nested }) {
			return false
		}
	}
	// A much slower outer retry rides out the outages that the inner one does not.
	innerPace := time.Second
	for _, e := range site.Between(nested.Trace, nested.Begin, x.inner.Time) {
		if e.Kind == sim.Paused && e.Duration != nil && e.Duration.Known() {
			innerPace = max(innerPace, time.Duration(e.Duration.Int))
		}
	}
	return !slices.ContainsFunc(site.Between(nested.Trace, x.inner.Time, nested.Again.Time), func(e *sim.Event) bool {
		return e.Kind == sim.Paused && e.Duration != nil && time.Duration(e.Duration.Int) > 2*innerPace
	}) && (x.policy.Library == nil || time.Duration(x.policy.Library[catalog.Delay].Number) <= 2*innerPace)
}

// firstPause returns the value that sets the first pause, or nil.
func (x fixer) firstPause() *sim.Value {
	if knobs := x.policy.Library; knobs != nil {
		return knobs[catalog.Delay].Source
	}
	if pause := x.policy.Repeat.Pause(); pause != nil {
		return pause.Duration
	}
	return nil
}

// swap exchanges the first pause and the time allowed where each stands in the other's place:
// they are arguments of one call, or the first pause is above its own ceiling and the time allowed below it.
func (x fixer) swap() bool {
	first, knobs := x.firstPause(), x.policy.Library
	if first == nil || knobs == nil || x.limit != knobs[catalog.Elapsed].Source || first.Int <= x.limit.Int {
		return false
	}
	pause, limit := siteedit.Src[ast.Expr](x.Editor, first.Node), siteedit.Src[ast.Expr](x.Editor, x.limit.Node)
	if !x.site.Owns(first.Node) || !x.site.Owns(x.limit.Node) || pause == nil || limit == nil || x.Var(x.holder(pause)) != nil || x.Var(x.holder(limit)) != nil {
		return false
	}
	ceiling := knobs[catalog.MaxDelay]
	inverted := ceiling.Source != nil && ceiling.Known && float64(x.limit.Int) <= ceiling.Number && ceiling.Number < float64(first.Int)
	x.Replace(pause, x.Text(limit))
	x.Replace(limit, x.Text(pause))
	return (inverted || x.Parent(pause) == x.Parent(limit)) && x.SameAt(pause, limit.Pos()) && x.SameAt(limit, pause.Pos())
}

// holder returns what a value is assigned to, or nil.
func (x fixer) holder(value ast.Expr) ast.Expr {
	switch parent := x.Parent(value).(type) {
	case *ast.AssignStmt:
		return parent.Lhs[slices.Index(parent.Rhs, value)]
	case *ast.ValueSpec:
		return parent.Names[slices.Index(parent.Values, value)]
	}
	return nil
}

const (
	// shortestPause is the least that is still worth calling a pause.
	shortestPause = 10 * time.Millisecond
	// plannedAttempts is how many should fit when the retry does not say.
	plannedAttempts = 5
)

// shorten scales the pauses down until they take half of the time allowed, which is a promise
// to the caller and stays. A server that asks for patience is not called any faster.
func (x fixer) shorten() bool {
	first, p := x.firstPause(), x.policy
	if first == nil || !first.Known() || p.Repeat.Named().Has(catalog.Throttled) || slices.Contains(p.Pauses, report.Unknown) {
		return false
	}
	base := x.base(first)
	if base == nil {
		return false
	}
	// Under a ceiling the pauses would shrink less than the first, so growth is taken to go on.
	count, factor := plannedAttempts-1, 1.0
	if p.Attempts > 0 {
		count = p.Attempts - 1
	}
	if p.Library != nil {
		factor = max(1, p.Library[catalog.Factor].Number)
	} else if len(p.Pauses) > 1 {
		factor = max(1, float64(p.Pauses[1])/float64(p.Pauses[0]))
	}
	total := 0.0
	for i := range min(count, 64) {
		total += math.Pow(factor, float64(i))
	}
	total += float64(max(count-64, 0))
	pause := roundDown(time.Duration(float64(x.limit.Int) / 2 / total))
	x.Replace(base, x.Duration(base.Pos(), max(pause, shortestPause)))
	return pause >= shortestPause
}

// base returns the spelled duration that the first pause equals and that serves this retry alone, or nil.
func (x fixer) base(first *sim.Value) ast.Expr {
	origin := first.Find(math.MaxInt, func(v *sim.Value) bool { return v.Node != nil && v.Node.Is(ir.Scaled) && v.Int == first.Int })
	if origin == nil || !x.site.Owns(origin.Node) {
		return nil
	}
	return x.Spelling(siteedit.Src[ast.Expr](x.Editor, origin.Node))
}

// roundDown returns the nearest of 1, 2 and 5 times a power of ten that is not longer.
func roundDown(d time.Duration) time.Duration {
	power := time.Duration(1)
	for power <= d/10 {
		power *= 10
	}
	for _, round := range [...]time.Duration{5 * power, 2 * power} {
		if round <= d {
			return round
		}
	}
	return power
}
