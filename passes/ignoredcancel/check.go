package ignoredcancel

import (
	"fmt"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/sim"
	"github.com/retryvet/retryvet/internal/site"
)

// fault is a retry that waits and goes round after a signal at hand has fired.
type fault struct {
	site   *site.Site
	repeat *site.Repeat
	pause  *sim.Event
	// signal is the root's context or stop channel parameter.
	signal *ir.Node
}

// briefWait is the total wait that nobody needs to cut short.
const briefWait = time.Second

func check(_ *rule.Context, s *site.Site) []rule.Finding {
	if !s.Listed() || !s.InRoot() && s.Loop.Driver == nil && !expectsCancel(s) || s.Loop.Driver != nil && s.Loop.Driver.Protocol == catalog.Request {
		return nil
	}
	p := s.Policy()
	if total := p.TotalWait(); p.Repeat == nil || p.Repeat.Pause() == nil || 0 <= total && total < briefWait || p.Attempts == 2 || p.Library != nil && p.Library[catalog.Context].Set {
		return nil
	}
	f := fault{site: s, repeat: p.Repeat, pause: p.Repeat.Pause()}
	if first := p.Pauses[:min(1, len(p.Pauses))]; p.Attempts == report.Unknown && len(f.pause.Args) == 0 && len(first) > 0 && 0 <= first[0] && first[0] < briefWait/2 {
		return nil // a few short pauses, as far as can be told
	}
	var given *sim.Value
	if f.signal, given = signalAtHand(s, p.Repeat); f.signal == nil || p.Watchful && len(f.pause.Args) == 0 {
		return nil
	}
	if f.signal.Type.Kind == ir.Chan && !p.Cancellable && !mentioned(p.Repeat, given) || f.signal.Type.Is(ir.Context) && f.outlives(given) {
		return rule.One(f.finding())
	}
	return nil
}

// expectsCancel reports whether a helper counts on its callback to return the context's error.
// One that does not is at fault for every caller, or has decided that its waits are short.
func expectsCancel(s *site.Site) bool {
	return slices.ContainsFunc(s.Repeats, func(r *site.Repeat) bool {
		return slices.ContainsFunc(r.Tests, func(e *sim.Event) bool { return e.Branch.Test.Name == "context.Canceled" })
	})
}

// signalAtHand returns the context, or else the stop channel, that the root is given.
func signalAtHand(s *site.Site, r *site.Repeat) (param *ir.Node, given *sim.Value) {
	for frame := r.Loops[0].Frame; frame != nil; frame = frame.Parent {
		if frame.Func != s.Root {
			continue
		}
		for i, v := range frame.Lit.Kids[0].Kids {
			switch item := v.Type.Item(0); {
			case v.Str == "" || v.Str == "_":
			case v.Type.Is(ir.Context):
				return v, frame.Args[i]
			case v.Type.Kind == ir.Chan && item.Kind == ir.Struct && item.Name == "" && catalog.StopWords.In(v.Str):
				param, given = v, frame.Args[i]
			}
		}
	}
	return param, given
}

func mentioned(r *site.Repeat, channel *sim.Value) bool {
	return slices.ContainsFunc(site.Between(r.Trace, r.Begin, r.End), func(e *sim.Event) bool {
		return site.Holds(e.Inputs(), e.Time, channel) || e.Branch != nil && site.Holds([]*sim.Value{e.Branch.Value}, e.Time, channel)
	})
}

// outlives reports whether the retry still goes round, twice, once the context has ended.
func (f fault) outlives(ctx *sim.Value) bool {
	r := f.repeat
	if sim.LifeOf(ctx).Source == nil {
		return false
	}
	for _, e := range append(slices.Clip(r.WayRound()), r.Failed) {
		used := sim.ContextIn(e.Inputs())
		if e.Request != nil && e.Request.Message != nil {
			used = e.Request.Context(e.Time)
		}
		switch life := sim.LifeOf(used); {
		case used == nil || e.Kind != sim.Called && e.Kind != sim.Paused || e.Does.Has(catalog.Observes|catalog.Pure):
		case life.Source == nil:
			return false // detached on purpose
		case !e.Fallible || f.site.StopsOnCancel(e):
			if e.Fallible || len(e.Results) > 0 && e.Callee != nil {
				return false // the call will fail at once, or answers for the context
			}
		}
	}
	if slices.ContainsFunc(f.pause.Args, func(v *sim.Value) bool {
		return v.Call.Is("context.Context.Done") && sim.LifeOf(v).Source != sim.LifeOf(ctx).Source
	}) {
		return false // it watches another context, which may follow this one
	}
	if ended := slices.ContainsFunc(r.Events, func(e *sim.Event) bool {
		return e.Round == 0 && e.Kind == sim.Received && e.Receiver.Call.Is("context.Context.Done")
	}); ended {
		return false // it is the clean-up that follows cancellation
	}
	plan := r.Plan
	plan.Persist, plan.Cancel, plan.Rounds = true, true, 4
	trace := f.site.Run(plan)
	return len(slices.DeleteFunc(slices.Clone(trace.Events), func(e *sim.Event) bool { return e.Key != r.Failed.Key || e.Round < 3 })) > 0
}

func (f fault) finding() rule.Finding {
	s := f.site
	finding := rule.Finding{
		At: s.At(f.pause), Fix: f.fix,
		Problem: fmt.Sprintf("%s goes on pausing and trying %s after %s has ended", s.Name(), s.Describe(f.repeat.Failed), f.signal.Str),
		Remedy:  "wait on " + f.signal.Str + " too, and return when it ends",
	}
	if s.Node.Op == ir.Call && !s.Node.Is(ir.Candidate) {
		finding.At, finding.Remedy = s.Node, "give the retry "+f.signal.Str+", or stop on its error"
	}
	return finding
}
