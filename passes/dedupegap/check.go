package dedupegap

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
	"github.com/retryvet/retryvet/internal/sqltext"
)

// fault is an effect that is not atomic with the record that should keep it from happening twice.
type fault struct {
	// function holds all three calls. lookUp is nil when the record is written first.
	function               *site.Site
	lookUp, effect, record *sim.Event
}

func check(c *rule.Context, fn *ir.Func) []rule.Finding {
	if !fn.Does.Has(catalog.Remote) || !mentionsRecord(c, fn, 1) {
		return nil
	}
	f := find(c, fn)
	if f == nil || f.function.At(f.effect) == f.function.At(f.record) {
		return nil // the function that makes both calls gets the finding
	}
	return rule.One(f.finding())
}

// mentionsRecord is a cheap test for the name of a record in a function or, to some depth, its callees.
func mentionsRecord(c *rule.Context, fn *ir.Func, depth int) bool {
	return fn.Lit.Contains(func(n *ir.Node) bool {
		switch n.Op {
		case ir.Const:
			return namesRecord(n.Str)
		case ir.Composite:
			return namesRecord(catalog.Last(n.Type.Name))
		case ir.FuncRef:
			callee := c.Index.Callee(n).Func
			return depth > 0 && callee != nil && callee.Lit != nil && callee.Weight < helperWeight && callee.Does.Has(catalog.Remote) && mentionsRecord(c, callee, depth-1)
		}
		return false
	})
}

// helperWeight is the size of the largest callee that counts as a mere query helper.
const helperWeight = 200

func namesRecord(text string) bool {
	for _, stem := range [...]string{"dempoten", "rocessed", "andled", "edup", "nbox"} { // spares most text the split into words
		if strings.Contains(text, stem) {
			return catalog.RecordWords.In(text)
		}
	}
	return false
}

func isRecord(e *sim.Event) bool {
	if e.SQL.Kind != sqltext.None {
		return catalog.RecordWords.In(e.SQL.Table)
	}
	return e.Does.Has(catalog.Carries) && slices.ContainsFunc(e.Args, func(arg *sim.Value) bool { return arg.Type.Kind == ir.String && catalog.RecordWords.In(arg.Str) })
}

func find(c *rule.Context, fn *ir.Func) *fault {
	function, trace := site.Straight(c.Index, fn)
	f := &fault{function: function}
	var claim *sim.Event
	for _, e := range trace.Events {
		switch {
		case !e.IsOperation():
		case isRecord(e) && !e.Does.Has(catalog.Saves):
			f.lookUp = cmp.Or(f.lookUp, e)
		case isRecord(e) && f.effect == nil:
			if claim == nil || e.Tx != nil {
				claim = e
			}
		case isRecord(e):
			f.record = cmp.Or(f.record, e)
		case f.effect == nil && (e.SQL.Accumulates && !e.SQL.Repeatable() || e.Does.Has(catalog.Sends) && e.Tx == nil || e.Does.Has(catalog.Creates) && e.SQL.Writes()):
			if key, _ := site.Key(e); key == nil && !e.SQL.Keyed {
				f.effect = e
			}
		}
	}
	together := func(record *sim.Event) bool {
		return record.Tx != nil && f.effect.Tx != nil && record.Tx.ID == f.effect.Tx.ID
	}
	switch {
	case f.effect == nil || claim != nil && together(claim):
	case claim == nil && f.lookUp != nil && f.lookUp.Time < f.effect.Time && f.record != nil && !together(f.record):
		return f
	case claim != nil && f.record == nil && claim.SQL.Kind == sqltext.Insert && f.effect.SQL.Accumulates && claim.Tx == nil:
		f.lookUp, f.record = nil, claim
		return f
	}
	return nil
}

func (f fault) finding() rule.Finding {
	s := f.function
	finding := rule.Finding{
		At: s.At(f.effect), Fix: f.fix,
		Problem: fmt.Sprintf("%s does not commit together with the record of it, so a crash or a second delivery in between repeats it", s.Describe(f.effect)),
		Remedy:  "insert the record first, in the same transaction, and stop if it exists",
		Related: []rule.Related{{Node: s.At(f.record), Message: "the record is written here"}},
	}
	if f.lookUp == nil {
		finding.Problem = fmt.Sprintf("the record is committed before %s, so if that fails no delivery will ever apply it", s.Describe(f.effect))
	} else if f.effect.SQL.Kind == sqltext.None {
		finding.Remedy = "claim the record atomically before the effect, or pass the key on to it"
	}
	return finding
}

// advise finds a record, written in a retry or before it, that expires while the retry can still run.
func advise(_ *rule.Context, s *site.Site) []rule.Finding {
	total := s.Policy().TotalWait()
	for _, trace := range s.Successes[:min(1, len(s.Successes))] {
		for _, e := range trace.Events {
			if !e.IsOperation() || !e.Does.Has(catalog.Saves) || !isRecord(e) {
				continue
			}
			for _, arg := range e.Args {
				if life := time.Duration(arg.Int); arg.Type.Is(ir.Duration) && arg.Known() && life > 0 && (life < total || total == report.Unlimited) {
					return rule.One(rule.Finding{
						At: s.At(e), Cause: e.Node,
						Problem: fmt.Sprintf("the record that %s writes expires after %v, while %s can still be retrying", s.Describe(e), life, s.Name()),
						Remedy:  "keep it for longer than the retries can last",
					})
				}
			}
		}
	}
	return nil
}
