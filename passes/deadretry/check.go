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
	// hidden is an error cut out of the chain by %v, and unopened one that the classifier does not unwrap.
	hidden shape = iota
	unopened
	neverMarked
	alwaysFinal
	alwaysPermanent
	alwaysLeaves
	zeroSteps
)

// fault is a retry that cannot make a second attempt.
type fault struct {
	site  *site.Site
	shape shape
	// culprit is the error made by fmt.Errorf, or the setting that allows no attempt.
	culprit *sim.Value
	// test is the classifier's question that the culprit defeats.
	test *sim.Event
	// stop is a run in which a failure ended the retry.
	stop *sim.Trace
}

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if s.Kind != site.Retry && s.Kind != site.Off && s.Kind != site.Poll {
		return nil
	}
	var findings []rule.Finding
	for _, f := range unseenFailures(s) {
		findings = append(findings, f.finding())
	}
	if f := (fault{site: s}); len(findings) == 0 && len(s.Repeats) == 0 && (f.hasNoSteps() || f.neverAsksAgain() || f.leavesAlways()) {
		return rule.One(f.finding())
	}
	return findings
}

func goesRound(trace *sim.Trace) bool { return trace.Rounds > 1 }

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
	if driver.Protocol == catalog.AnyError {
		f.shape = alwaysPermanent
		return slices.ContainsFunc(s.Stops, func(stop *sim.Trace) bool { return stop.Failed.IsOperation() }) &&
			body.Literal().Contains(isStopMarker) && !body.Literal().Contains(mayReturnUnmarked)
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

func isStopMarker(n *ir.Node) bool {
	if n.Op != ir.Call {
		return false
	}
	marker, ok := catalog.Find(catalog.Markers, n.Kids[0].Str)
	return ok && !marker.Again
}

func mayReturnUnmarked(n *ir.Node) bool {
	return n.Op == ir.Return && (len(n.Kids) == 0 || n.Kids[len(n.Kids)-1].Op != ir.Nil && !isStopMarker(n.Kids[len(n.Kids)-1]))
}

// leavesAlways finds a counted loop whose body ends it on every path.
func (f *fault) leavesAlways() bool {
	s := f.site
	loop := s.Loop.Node
	if s.Kind != site.Off || loop.Op != ir.Loop && loop.Op != ir.Range {
		return false
	}
	i := slices.IndexFunc(s.Stops, func(stop *sim.Trace) bool { return stop.Failed.IsOperation() })
	if i < 0 || !countsAttempts(loop) {
		return false
	}
	f.shape, f.stop = alwaysLeaves, s.Stops[i]
	return loop.Kids[2].Is(ir.Leaves) && !loop.Contains(func(n *ir.Node) bool { return n.Op == ir.Continue && n.Int == loop.Int })
}

// countsAttempts reports whether a loop counts to more than one, and not through the items of
// a list: taking the first item and leaving is no retry.
func countsAttempts(loop *ir.Node) bool {
	head := loop.Kids[0]
	var counter *ir.Node
	switch step := loop.Kids[1]; {
	case head.Contains(func(n *ir.Node) bool {
		return n.Op == ir.Builtin || n.Op == ir.Call || n.Op == ir.Const && n.Type.IsInteger() && n.Int == 1
	}):
		return false
	case loop.Op == ir.Range && head.Type.IsInteger() && len(step.Kids) == 0:
		return true
	case loop.Op == ir.Range && head.Type.IsInteger(), loop.Op == ir.Loop && step.Op == ir.Assign:
		counter = step.Kids[0]
	default:
		return false
	}
	isCounter := func(n *ir.Node) bool { return n.Op == ir.Var && n.Int == counter.Int }
	return counter.Op == ir.Var && counter.Type.IsInteger() && !loop.Kids[2].Contains(func(n *ir.Node) bool {
		return (n.Op == ir.Index || n.Op == ir.Slice) && n.Contains(isCounter)
	})
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{At: s.Anchor(), Fix: f.fix}
	switch f.shape {
	case hidden:
		finding.At, finding.Cause = s.At(f.culprit.Call), f.culprit.Node
		finding.Problem = fmt.Sprintf("%s hides the error of %s from the classifier of %s, so it is never retried", s.Describe(f.culprit.Call), s.Describe(f.stop.Failed), s.Name())
		if finding.Remedy = "wrap it with %w"; !unwraps(f.test) {
			finding.Remedy += ", and look for it with errors.Is or errors.As"
		}
	case unopened:
		finding.At, finding.Cause = s.At(f.test), f.test.Node
		finding.Problem = fmt.Sprintf("the classifier of %s does not unwrap, so it misses the wrapped error of %s, which is never retried", s.Name(), s.Describe(f.stop.Failed))
		finding.Remedy = "look for it with errors.Is or errors.As"
		finding.Related = []rule.Related{{Node: f.culprit.Node, Message: "the error is wrapped here"}}
	case alwaysPermanent:
		finding.Problem = fmt.Sprintf("the callback of %s marks every error as permanent, so none is retried", s.Name())
		finding.Remedy = "return the errors that can pass unmarked"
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
