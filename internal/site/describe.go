package site

import (
	"slices"

	"github.com/retryvet/retryvet/internal/catalog"
	"github.com/retryvet/retryvet/internal/ir"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/sim"
)

// Inventory describes the site for -list, but for its place.
func (s *Site) Inventory() report.Site {
	p := s.Policy()
	entry := report.Site{
		Form: s.Form(), Transaction: "none", Errors: s.Errors(),
		Attempts: p.Attempts, TotalAttempts: p.Attempts, TotalWait: p.TotalWait(), Jitter: p.Jitter, Cancellable: p.Cancellable,
	}
	if p.Attempts == report.Unlimited && p.Watchful {
		entry.Attempts, entry.TotalAttempts = report.Unknown, report.Unknown
	}
	if s.Node.Op == ir.Call && !s.Node.Is(ir.Candidate) {
		if entry.Driver = s.Node.String(); s.Node.Kids[0].Op == ir.FuncRef {
			entry.Driver = catalog.Short(s.Node.Kids[0].Str)
		}
	}
	if first, owned := s.Transaction(); owned {
		entry.Transaction = "owns"
	} else if first != nil {
		entry.Transaction = "inside"
	}
	if len(p.Pauses) > 0 {
		if entry.FirstPause, entry.LongestPause = p.Pauses[0], slices.Max(p.Pauses); slices.Contains(p.Pauses, report.Unknown) {
			entry.LongestPause = report.Unknown
		}
	}
	if _, inner := s.Nested(); inner != nil && entry.Attempts != report.Unlimited {
		if entry.TotalAttempts *= inner.Attempts; entry.TotalAttempts <= 0 {
			entry.TotalAttempts = report.Unknown
		}
	}
	return entry
}

// Nested returns the inner retry with the most attempts whose exhaustion the site
// retries in turn, and the run that shows it.
func (s *Site) Nested() (run *Repeat, inner *sim.Event) {
	for _, r := range s.Repeats {
		for _, e := range r.WayRound() {
			if e.Kind == sim.Nested && e.Round == 1 && r.Again != nil && (inner == nil || e.Attempts > inner.Attempts) {
				run, inner = r, e
			}
		}
	}
	return run, inner
}
