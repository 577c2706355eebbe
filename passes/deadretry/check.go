package deadretry

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// shape is a reason why a retry cannot fire.
type shape uint8

const (
	hidden shape = iota
	neverMarked
	alwaysLeaves
	zeroSteps
	alwaysFinal
)

// fault is a retry that cannot make a second attempt.
type fault struct {
	site  *site.Site
	shape shape
	// culprit is the error made with %v, or the setting that allows no attempt.
	culprit *sim.Value
	// stop is a run in which a failure ended the retry.
	stop *sim.Trace
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry && s.Kind != site.Off && s.Kind != site.Poll {
		return nil
	}
	f := fault{site: s}
	if f.hidesError() || len(s.Repeats) == 0 && (f.hasNoSteps() || f.neverAsksAgain() || f.leavesAlways()) {
		return rule.One(f.finding())
	}
	return nil
}

// hidesError finds a failure that the classifier would retry, if only it could see it.
func (f *fault) hidesError() bool {
	s := f.site
	for _, stop := range s.Stops {
		if slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool { return r.Failed.Key == stop.Failed.Key }) {
			continue
		}
		for _, e := range site.Between(stop, stop.FailedAt, stop.End) {
			if e.Branch == nil || e.Branch.Test == nil || e.Branch.Test.HiddenBy == nil {
				continue
			}
			test := e.Branch.Test
			conflicts := site.Classes(test).Has(catalog.LostRace) && (stop.Failed.Tx != nil && stop.Failed.Does.Has(catalog.Saves|catalog.Commits) || stop.Failed.Does.Has(catalog.Guarded))
			if test.HiddenBy.Call.Is("fmt.Errorf") && (conflicts || len(s.Repeats) == 0 && !slices.ContainsFunc(s.Successes, goesRound) && stop.Failed.IsOperation() && meantAsRetry(s)) {
				f.shape, f.culprit, f.stop = hidden, test.HiddenBy, stop
				return true
			}
		}
	}
	return false
}

func goesRound(trace *sim.Trace) bool { return trace.Rounds > 1 }

func meantAsRetry(s *site.Site) bool { return s.Loop.Driver != nil || s.Kind == site.Off }

func (f *fault) hasNoSteps() bool {
	knobs := f.site.Loop.Policy
	if knobs == nil {
		return false
	}
	attempts := knobs[catalog.Attempts]
	f.shape, f.culprit = zeroSteps, attempts.Source
	return attempts.Known && attempts.Number == 0 && !slices.ContainsFunc(f.site.Policies(), func(p *site.Policy) bool { return p.Attempts != 0 })
}

// neverAsksAgain finds a callback that cannot give its driver the answer that means "again".
func (f *fault) neverAsksAgain() bool {
	s := f.site
	driver, body := s.Loop.Driver, s.Loop.Body
	if driver == nil || body == nil || body.Literal() == nil || len(s.Stops) == 0 || s.Kind == site.Off || slices.ContainsFunc(s.Successes, goesRound) {
		return false
	}
	f.stop = s.Stops[0]
	if driver.Protocol == catalog.Condition {
		f.shape = alwaysFinal
		return strings.HasPrefix(s.Loop.Call.Name, "ExponentialBackoff") && !body.Literal().Contains(mayReturnNotDone)
	}
	f.shape = neverMarked
	return driver.Protocol == catalog.Marked && !body.Literal().Contains(func(n *ir.Node) bool {
		marker, _ := catalog.Find(catalog.Markers, n.Str)
		return marker.Again
	}) && !slices.ContainsFunc(s.Stops, func(stop *sim.Trace) bool {
		return slices.ContainsFunc(site.Between(stop, stop.FailedAt, stop.End), func(e *sim.Event) bool { return e.Branch != nil && e.Branch.Free })
	})
}

func mayReturnNotDone(n *ir.Node) bool {
	if n.Op != ir.Return {
		return false
	}
	done := len(n.Kids) == 2 && n.Kids[0].Op == ir.Const && n.Kids[0].Int != 0
	return !done && (len(n.Kids) != 2 || n.Kids[1].Op == ir.Nil)
}

// leavesAlways finds a counted loop whose body ends it on every path.
func (f *fault) leavesAlways() bool {
	s := f.site
	loop := s.Loop.Node
	if s.Kind != site.Off || loop.Op != ir.Loop && loop.Op != ir.Range {
		return false
	}
	counted := loop.Op == ir.Range && loop.Kids[0].Type.IsInteger() || loop.Op == ir.Loop && loop.Kids[1].Op == ir.Assign
	f.shape, f.stop = alwaysLeaves, s.Stops[0]
	return counted && loop.Kids[2].Is(ir.Leaves) && !loop.Contains(func(n *ir.Node) bool { return n.Op == ir.Continue && n.Int == loop.Int })
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{At: s.Anchor(), Fix: f.fix}
	switch f.shape {
	case hidden:
		finding.At, finding.Cause = s.At(f.culprit.Call), f.culprit.Node
		finding.Problem = fmt.Sprintf("%s hides the error of %s from the classifier of %s, so it is never retried", s.Describe(f.culprit.Call), s.Describe(f.stop.Failed), s.Name())
		finding.Remedy = "wrap it with %w"
	case neverMarked:
		finding.Problem = fmt.Sprintf("%s repeats only errors marked with RetryableError, and its callback marks none", s.Name())
		finding.Remedy = "mark the errors that can pass"
	case alwaysFinal:
		finding.Problem = fmt.Sprintf("%s stops on any error, and its callback never returns (false, nil)", s.Name())
		finding.Remedy = "return (false, nil) for the errors that can pass"
	case zeroSteps:
		finding.Problem = fmt.Sprintf("%s is allowed zero attempts, so it never calls its callback", s.Name())
		finding.Remedy = "set a positive number of attempts"
	case alwaysLeaves:
		finding.Problem = fmt.Sprintf("every path leaves the loop in its first round, so %s is never retried", s.Describe(f.stop.Failed))
		finding.Remedy = "go round after a failure"
	}
	return finding
}
