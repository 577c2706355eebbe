package site

import (
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
)

// readPacer fills in what a loop leaves to a library's backoff value, which it advances once a round.
func (p *Policy) readPacer() {
	var step *sim.Event
	var pacer catalog.Pacer
	var called []string
	for _, e := range p.Trace.Events {
		if e.Round != 2 || e.Callee == nil || e.Receiver == nil || e.Receiver.Born >= p.Trace.Begin {
			continue
		}
		if found, ok := catalog.Pacers[e.Callee.Name]; ok && step == nil {
			step, pacer = e, found
		} else if ok || e.Does.Has(catalog.Rewinds) && e.Receiver.Type.Is(ir.Policy) {
			return
		}
		called = append(called, e.Callee.Name)
	}
	if step == nil {
		return
	}
	knobs := sim.PolicyOfPacer(step, pacer)
	paced := libraryPolicy(knobs)
	if slices.Contains(called, pacer.Gate) && p.Attempts == report.Unlimited {
		p.Attempts, p.Cancellable = paced.Attempts, p.Cancellable || paced.Cancellable
		p.Pauses, p.Jitter = paced.Pauses, paced.Jitter
		return
	}
	if !p.pausesAs(step) {
		return
	}
	for i := range p.Pauses {
		if pause, known := nthPause(knobs, i+1); known && p.Pauses[i] == report.Unknown {
			p.Pauses[i], p.Jitter = time.Duration(pause), paced.Jitter
		}
	}
}

// pausesAs reports whether the only pause of a round is the one that the pacer makes or returns.
func (p *Policy) pausesAs(step *sim.Event) bool {
	return !slices.ContainsFunc(p.Trace.Events, func(e *sim.Event) bool {
		return e.Round == step.Round && e.Kind == sim.Paused && e != step && (e.Duration == nil || e.Duration.Call != step)
	})
}
