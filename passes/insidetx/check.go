package insidetx

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is a failure that goes round on a transaction which it may have ended.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	tx     *sim.Tx
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind == site.Off {
		return nil
	}
	for _, r := range s.Repeats {
		tx := r.Failed.Tx
		if tx == nil || tx.Born >= r.Begin || r.Made != nil || r.Failed.Does.Has(catalog.Begins) || r.Failed.SQL.Kind >= sqltext.Savepoint || !r.Plausible() || !reuses(r, tx) {
			continue
		}
		if endsTransaction(r, tx) {
			return rule.One(fault{s, r, tx}.finding())
		}
	}
	return nil
}

// reuses reports whether the second attempt works on tx with nothing undone to a savepoint.
func reuses(r *site.Repeat, tx *sim.Tx) bool {
	for _, e := range site.Between(r.Trace, r.Failed.Time, r.End) {
		switch {
		case e.SQL.Kind == sqltext.RollbackTo || e.Kind == sim.Called && (strings.Contains(e.Name, "RollbackTo") || strings.Contains(e.Name, "Savepoint")):
			return false
		case e.Round == 2 && e.IsOperation() && e.Tx != nil && e.Tx.ID == tx.ID:
			return true
		}
	}
	return false
}

// endsTransaction reports whether the failure that goes round can leave tx aborted or spent.
func endsTransaction(r *site.Repeat, tx *sim.Tx) bool {
	isSQL := slices.ContainsFunc(catalog.SQLPackages, func(prefix string) bool {
		return tx.Handle != nil && strings.HasPrefix(tx.Handle.Type.Name, prefix) || r.Failed.Callee != nil && strings.HasPrefix(r.Failed.Callee.Name, prefix)
	})
	switch {
	case r.Failed.Does.Has(catalog.Commits) && isSQL:
		return true
	case r.Blind() || r.Loops[0].Driver == &catalog.Declared:
		return isSQL
	case r.Unsure():
		return false
	}
	return slices.ContainsFunc(catalog.Failures, func(f catalog.Failure) bool {
		aborts := f.Class.Has(catalog.Serialization|catalog.Deadlock) || f.Engine == catalog.PostgreSQL ||
			isSQL && f.Class.Has(catalog.LinkLost|catalog.NeverSent)
		return aborts && r.Admits(&f)
	})
}

func (f fault) finding() rule.Finding {
	s, failed := f.site, f.repeat.Failed
	finding := rule.Finding{
		At: s.Anchor(), Cause: failed.Node, Fix: f.fix,
		Problem: fmt.Sprintf("%s repeats %s on a transaction begun outside it, which the failure may have aborted", s.Name(), s.Describe(failed)),
		Remedy:  "retry the whole transaction, from Begin to Commit",
		Related: []rule.Related{{Node: s.At(failed), Message: "this is repeated"}},
	}
	if failed.Does.Has(catalog.Commits) {
		finding.Problem = fmt.Sprintf("%s repeats %s, but a transaction is spent by its first Commit", s.Name(), s.Describe(failed))
	}
	if f.tx.Begin != nil {
		finding.Related = append(finding.Related, rule.Related{Node: s.At(f.tx.Begin), Message: "the transaction begins here"})
	} else {
		finding.Remedy = "drop this retry, and retry the whole transaction where it is begun"
	}
	return finding
}
