package permanenterr

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is a refusal of unchanged input that goes round.
type fault struct {
	site    *site.Site
	repeat  *site.Repeat
	failure *catalog.Failure
	// test is the condition that names the refusal; nil if it gets through by default.
	test *sim.Event
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry {
		return nil
	}
	var byDefault *fault
	for _, r := range s.Repeats {
		if r.Again == nil || r.Made != nil || !s.Near(r.Failed, 4) || site.Compare(r.Failed, r.Again) != site.Same {
			continue
		}
		f := refusedWrite(s, r)
		if f == nil {
			f = refusedRequest(s, r)
		}
		if f != nil && f.test != nil {
			return rule.One(f.finding())
		}
		byDefault = cmp.Or(byDefault, f)
	}
	if byDefault == nil {
		return nil
	}
	return rule.One(byDefault.finding())
}

func refusedWrite(s *site.Site, r *site.Repeat) *fault {
	statement := r.Failed.SQL
	if r.Unsure() {
		return nil
	}
	if deniesOthers(r) && !mayHeal(r) {
		return &fault{s, r, r.Admitted(catalog.Unique), nil}
	}
	if statement.Kind != sqltext.Insert && statement.Kind != sqltext.Update || statement.Computed || mayHeal(r) {
		return nil
	}
	plainInsert := statement.Kind == sqltext.Insert && !statement.Upsert
	kinds := catalog.Constraint | catalog.Conversion
	if plainInsert {
		kinds |= catalog.Unique
	}
	failure := r.Admitted(kinds)
	switch test := r.Names(kinds); {
	case failure == nil:
		return nil
	case test != nil && test.Branch.Test.Kind != sim.HasType:
		return &fault{s, r, failure, test}
	case plainInsert && (test != nil || r.Blind() && everyEngineRepeats(s, r)):
		return &fault{s, r, failure, nil}
	}
	return nil
}

// deniesOthers recognizes a statement of unknown text, in a transaction, under a
// classifier that stops some of its driver's errors by their codes but no duplicate key.
func deniesOthers(r *site.Repeat) bool {
	matched := r.Matched()
	return r.Failed.SQL.Kind == sqltext.None && strings.Contains(r.Failed.Name, "Exec") && r.Failed.Tx != nil &&
		len(matched) == 1 && matched[0].Branch.Test.Kind == sim.HasType && len(r.Tests) > 1 && r.Admitted(catalog.Unique) != nil
}

// everyEngineRepeats tells a classifier that stops no duplicate key from one that knows only its own driver's.
func everyEngineRepeats(s *site.Site, r *site.Repeat) bool {
	return !slices.ContainsFunc(catalog.Failures, func(f catalog.Failure) bool {
		return f.Class == catalog.Unique && !slices.ContainsFunc(s.Repeats, func(other *site.Repeat) bool { return other.Failed.Key == r.Failed.Key && other.Admits(&f) })
	})
}

// mayHeal reports whether the next attempt reads or changes something before it tries again.
func mayHeal(r *site.Repeat) bool {
	return slices.ContainsFunc(r.WayRound(), func(e *sim.Event) bool {
		if !e.IsOperation() || e.Does.Has(catalog.Begins|catalog.Commits|catalog.Closes|catalog.RollsBack) || e.Key == r.Failed.Key {
			return false
		}
		return e.Round == 1 || e.Does.Has(catalog.Loads) || e.SQL.Kind == sqltext.Delete || e.SQL.Kind == sqltext.None && !e.Does.Has(catalog.Opens)
	})
}

func refusedRequest(s *site.Site, r *site.Repeat) *fault {
	// A test that cannot be read, and said no, takes nothing from one that names the status.
	readable := *r
	readable.Tests = slices.DeleteFunc(slices.Clone(r.Tests), func(e *sim.Event) bool { return !e.Branch.Take && !e.Branch.Test.Readable() && len(r.Matched()) > 0 })
	failure := readable.Admitted(catalog.BadRequest)
	if failure == nil || r.Failed.SQL.Kind != sqltext.None || r.Failed.Callback || mayHeal(r) {
		return nil
	}
	// In a read-modify-write, a named refusal is the write's, and the next round reads again.
	if r.Failed.Does.Has(catalog.Loads) && slices.ContainsFunc(r.In(2), func(e *sim.Event) bool {
		return e.Does.Has(catalog.Saves) || e.IsOperation() && e.Key != r.Failed.Key && e.Request == nil && !e.Does.Has(catalog.Drains|catalog.Closes)
	}) {
		return nil
	}
	matched := r.Matched()
	if test := r.Names(catalog.BadRequest); test != nil && len(matched) == 1 && (test.Branch.Test.Op == token.EQL || test.Branch.Test.Kind == sim.IsNamed) {
		return &fault{s, r, failure, test}
	}
	// A server that is starting up may refuse a probe in any way, but not a write.
	if r.Plan.Status && r.Failed.Does.Has(catalog.Sends|catalog.Saves) {
		return &fault{s, r, failure, nil}
	}
	if i := slices.IndexFunc(r.Tests, matchesNoStatus); i >= 0 && len(matched) == 0 {
		return &fault{s, r, failure, r.Tests[i]}
	}
	return nil
}

// matchesNoStatus recognizes statuses that were joined with | where a list was meant.
func matchesNoStatus(e *sim.Event) bool {
	test := e.Branch.Test
	if test.Kind != sim.HasNumber || test.Against.Node == nil || e.Branch.X.Key != "StatusCode" {
		return false
	}
	joined, ok := test.Against.Node.Src.(*ast.BinaryExpr)
	return ok && joined.Op == token.OR
}

func (f fault) finding() rule.Finding {
	s, failed := f.site, f.repeat.Failed
	finding := rule.Finding{
		At: s.Anchor(), Cause: failed.Node, Fix: f.fix,
		Problem: fmt.Sprintf("%s retries %s, which %s gets every time with the same input", s.Name(), f.failure.Label, s.Describe(failed)),
		Remedy:  "stop on constraint violations",
		Related: []rule.Related{{Node: s.At(failed), Message: "sent again unchanged"}},
	}
	if f.failure.Class == catalog.BadRequest {
		finding.Remedy = "stop on client errors other than 408 and 429"
	}
	if f.failure.GRPC != 0 {
		finding.Remedy = "retry only the codes that can pass"
	}
	if f.test == nil {
		if f.failure.Class != catalog.BadRequest {
			finding.Problem = fmt.Sprintf("%s retries constraint violations, which %s gets every time with the same values", s.Name(), s.Describe(failed))
		}
		return finding
	}
	if against := f.test.Branch.Test.Against; against != nil {
		// Naming a refused request is wrong for any caller, so it is reported once, where it is named.
		if f.failure.Class == catalog.BadRequest && s.InFile(against.Node) {
			finding.At, finding.Related = against.Node, []rule.Related{{Node: s.Anchor(), Message: "retried here"}}
			return finding
		}
		finding.Related = append(finding.Related, rule.Related{Node: against.Node, Message: "the classifier lets it through here"})
	}
	return finding
}

func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	if !s.Listed() || !slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool { return r.Made == nil && len(r.Tests) == 0 && r.Again != nil }) {
		return nil
	}
	return rule.One(rule.Finding{At: s.Anchor(), Problem: s.Name() + " retries all errors alike", Remedy: "retry only those that can pass"})
}
