package carryover

import (
	"cmp"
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

// fault is an assignment of a failed attempt whose value outlives it.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	// store is the first attempt's assignment: a Stored event, or a write to a buffer.
	store *sim.Event
	// accumulates is set when the next attempt builds on it, and unset when that attempt skips it.
	accumulates bool
}

func check(_ *rule.Context, s *site.Site) []rule.Finding { return find(s, false) }

// advise reports values kept from a failed read-only transaction, which are stale but were true once.
func advise(_ *rule.Context, s *site.Site) []rule.Finding { return find(s, true) }

func find(s *site.Site, readOnly bool) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	var findings []rule.Finding
	seen := map[*ir.Node]bool{}
	add := func(f fault) {
		// One finding for a variable, however many branches set it.
		if !seen[f.store.Node] && !slices.ContainsFunc(findings, func(other rule.Finding) bool { return other.Cause.String() == f.store.Node.String() }) {
			seen[f.store.Node] = true
			findings = append(findings, f.finding())
		}
	}
	varied := map[*ir.Node]bool{}
	for _, r := range slices.Backward(s.Repeats) {
		if r.Made != nil || !r.Left() || r.Rounds != 2 || !r.Plausible() {
			continue
		}
		for _, e := range r.Done() {
			if !readOnly && !seen[e.Node] && s.Near(e, 2) && (accumulates(r, e) || fillsBuffer(r, e)) {
				add(fault{s, r, e, true})
			}
		}
		fresh := slices.DeleteFunc(stores(r), func(e *sim.Event) bool {
			return varied[e.Node] || !s.Near(e, 0) || e.Receiver.Kind != sim.Cell || e.Receiver.Born == 0
		})
		if len(fresh) == 0 || r.OwnTx(r.Failed.Time) == nil || writes(r) == readOnly {
			continue
		}
		for _, e := range fresh {
			varied[e.Node] = true
		}
		for _, other := range s.Variations(r, fresh[len(fresh)-1].Time) {
			for _, e := range stores(other) {
				if !seen[e.Node] && s.Near(e, 0) && leftOver(other, e) {
					add(fault{s, other, e, false})
				}
			}
		}
	}
	slices.SortFunc(findings, func(a, b rule.Finding) int { return cmp.Compare(a.Cause.ID, b.Cause.ID) })
	return findings
}

func writes(r *site.Repeat) bool {
	return slices.ContainsFunc(r.In(1), func(e *sim.Event) bool { return e.Does.Has(catalog.Saves) })
}

// stores returns the failed attempt's assignments of data to outer state.
func stores(r *site.Repeat) []*sim.Event {
	return slices.DeleteFunc(slices.Clone(r.Done()), func(e *sim.Event) bool { return !storesData(e) })
}

func storesData(e *sim.Event) bool {
	if e.Kind != sim.Stored {
		return false
	}
	t := e.Node.Type
	return !t.Is(ir.Error|ir.Context|ir.Tx|ir.Duration) && !t.Item(0).Is(ir.Error) && !e.Args[0].Taint.Has(sim.FromClock)
}

func samePlace(a, b *sim.Event) bool {
	return b.Kind == sim.Stored && a.Receiver == b.Receiver && (a.Name == b.Name || a.Index != nil && a.Node == b.Node)
}

// accumulates reports whether the second attempt adds the same work to what the first one stored.
func accumulates(r *site.Repeat, first *sim.Event) bool {
	if !storesData(first) || !addsTo(first) || countsAttempts(r, first) {
		return false
	}
	second := r.In(2)
	i := slices.IndexFunc(second, func(e *sim.Event) bool { return e.Node == first.Node && samePlace(first, e) })
	if i < 0 || first.Index == nil && !site.Holds(second[i].Args, second[i].Time, first.Args[0]) {
		return false
	}
	for _, e := range site.Between(r.Trace, first.Time, second[i].Time) {
		cleared := e.Kind == sim.Stored && e.Receiver == first.Receiver && e.Name == sim.Whole && e.Node != first.Node && first.Name != sim.Whole
		hidden := e.Kind == sim.Called && e.Time > r.Failed.Time && !e.Does.Has(catalog.Pure|catalog.Observes) && !e.IsOperation() && slices.Contains(e.Inputs(), first.Receiver)
		if cleared || hidden {
			return false
		}
	}
	return (r.OwnTx(first.Time) != nil || startsOver(r, first)) && used(r, second[i])
}

// addsTo reports whether an assignment appends to, adds to or takes from its own old value.
func addsTo(e *sim.Event) bool {
	isOld := func(v *sim.Value) bool {
		return v == e.Old || e.Index != nil && (v.Parent == e.Receiver || v.Known() && v.Node != nil && v.Node.Op == ir.Index)
	}
	for v := e.Args[0]; len(v.From) > 0 && v.Node != nil; v = v.From[0] {
		op := v.Node.Token()
		adds := v.Node.Str == "append" || v.Node.Op == ir.Binary && (op == token.ADD || op == token.SUB || op == token.MUL) ||
			v.Call != nil && (catalog.Verb(v.Call.Name) == "add" || v.Call.Name == "Sub")
		if adds && slices.ContainsFunc(v.From, isOld) {
			return true
		}
	}
	return false
}

// countsAttempts recognizes a step by a constant that comes before any work.
func countsAttempts(r *site.Repeat, e *sim.Event) bool {
	v := e.Args[0]
	if v.Node.Op != ir.Binary || !v.From[1].Known() || slices.ContainsFunc(e.Frame.Args, func(arg *sim.Value) bool { return isRow(r, arg) }) {
		return false
	}
	return r.OwnTx(e.Time) == nil && e.Receiver.Kind != sim.Cell ||
		!slices.ContainsFunc(site.Between(r.Trace, r.Begin, e.Time), func(earlier *sim.Event) bool {
			for frame := earlier.Frame; frame != nil && frame.Depth >= r.Loops[0].Frame.Depth; frame = frame.Parent {
				if frame.Func == e.Frame.Func {
					return earlier.IsOperation() && !earlier.Does.Has(catalog.Begins)
				}
			}
			return false
		})
}

// isRow reports whether a callback's argument is something that the attempt read.
func isRow(r *site.Repeat, arg *sim.Value) bool {
	return arg.Tx == nil && !arg.Type.Is(ir.Context) && arg.Find(r.Failed.Time, func(v *sim.Value) bool {
		call := v.Source().Call
		return call != nil && call.Round == 1 && call.Does.Has(catalog.Loads)
	}) != nil
}

// startsOver reports whether the work before an assignment is done again, as opposed to resumed.
func startsOver(r *site.Repeat, store *sim.Event) bool {
	worked := false
	for _, e := range site.Between(r.Trace, r.Begin, store.Time) {
		if e.IsOperation() {
			twin := r.Twin(e)
			if twin == nil || site.Compare(e, twin) != site.Same || e.Does.Has(catalog.Streams|catalog.Drains) && e.Receiver != nil && r.Outer(e.Receiver) && !e.Does.Has(catalog.HTTP) {
				return false
			}
			worked = true
		}
	}
	return worked && (store.Kind == sim.Called || fromWork(store) || store.Receiver.Kind == sim.Cell) || r.Again != nil && r.Again.Does.Has(catalog.Saves|catalog.Sends) && site.Holds(r.Again.Args, r.Again.Time, store.Args[0]) && store.Node.Type.Kind == ir.SliceKind
}

// fromWork reports whether a stored value comes from a call of the failed attempt.
func fromWork(store *sim.Event) bool {
	return store.Args[0].Find(store.Time, func(v *sim.Value) bool {
		call := v.Source().Call
		return call != nil && call.Round == 1 && call.IsOperation()
	}) != nil
}

// fillsBuffer reports whether both attempts write to one outer buffer that nothing resets.
func fillsBuffer(r *site.Repeat, e *sim.Event) bool {
	if e.Kind != sim.Called || e.Receiver == nil || catalog.Verb(e.Name) != "write" || !r.Outer(e.Receiver) ||
		e.Receiver.Type.Name != "bytes.Buffer" && e.Receiver.Type.Name != "strings.Builder" {
		return false
	}
	twin := r.Twin(e)
	return twin != nil && twin.Receiver == e.Receiver && (r.OwnTx(e.Time) != nil || startsOver(r, e)) &&
		!slices.ContainsFunc(site.Between(r.Trace, e.Time, twin.Time), func(between *sim.Event) bool {
			return between.Receiver == e.Receiver && (between.Kind == sim.Stored || catalog.Verb(between.Name) != "write") || slices.Contains(between.Args, e.Receiver)
		})
}

// leftOver reports whether a value that only the failed attempt set is still there after a success.
func leftOver(r *site.Repeat, e *sim.Event) bool {
	v := e.Args[0]
	if !r.Left() || r.Rounds != 2 || e.Index != nil || overwritten(r, e) || v.Kind == sim.Nil || v.Known() && v.Int == 0 && v.Str == "" || addsTo(e) {
		return false
	}
	committed := slices.ContainsFunc(r.In(2), func(e *sim.Event) bool { return e.Does.Has(catalog.Commits) })
	return committed && (v.Taint.Has(sim.FromRemote) || v.Known()) && e.Receiver.Kind == sim.Cell && e.Receiver.Born > 0 && used(r, e)
}

func overwritten(r *site.Repeat, store *sim.Event) bool {
	return store.Receiver.Get(store.Name, r.End) != store.Args[0] ||
		slices.ContainsFunc(site.Between(r.Trace, store.Time, r.End), func(e *sim.Event) bool { return samePlace(store, e) })
}

// used reports whether a stored value goes on to anything but a log.
func used(r *site.Repeat, store *sim.Event) bool {
	v := store.Args[0]
	if store.Receiver.Root().Born == 0 && store.Receiver.Kind != sim.Cell {
		return true // the caller's object keeps it
	}
	for _, e := range site.Between(r.Trace, store.Time, 0) {
		switch {
		case e.Kind == sim.Returned && e.Round == sim.After && (e.Frame.Parent == nil || e.Frame.Depth < r.Loops[0].Frame.Depth || e == r.Exit):
			if site.Holds(slices.DeleteFunc(slices.Clone(e.Results), func(v *sim.Value) bool { return v.Type.Is(ir.Error) }), e.Time, v) {
				return true
			}
		case e.Kind == sim.Sent || e.Kind == sim.Spawned || e.Kind == sim.Called && !e.Does.Has(catalog.Observes|catalog.Pure) && (e.Round == sim.After || e.Does.Has(catalog.Saves)):
			if site.Holds(e.Args, e.Time, v) {
				return true
			}
		case e.Kind == sim.Branched && e.Round == sim.After && v.Type.Kind == ir.Bool && site.Holds([]*sim.Value{e.Branch.Value}, e.Time, v):
			return true
		}
	}
	return false
}

func (f fault) finding() rule.Finding {
	s, at := f.site, f.site.At(f.store)
	name := f.store.Node.String()
	if f.store.Kind == sim.Called {
		name = strings.TrimSuffix(name, "."+f.store.Name)
	}
	finding := rule.Finding{
		At: at, Cause: f.store.Node, Fix: f.fix,
		Problem: fmt.Sprintf("%s keeps what a failed attempt put in it, and the next attempt of %s adds to that", name, s.Name()),
		Remedy:  "reset it at the start of each attempt",
		Related: append(rule.CallChain(at, f.store, "changed here"), rule.Related{Node: s.Anchor(), Message: "repeated by this retry"}),
	}
	if !f.accumulates {
		finding.Problem = fmt.Sprintf("%s is set on one branch only, so a later attempt of %s can succeed with the value of a failed one", name, s.Name())
	}
	return finding
}
