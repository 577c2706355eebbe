package cli

import (
	"context"
	"fmt"

	"github.com/retryvet/retryvet/internal/baseline"
	"github.com/retryvet/retryvet/internal/fingerprint"
	"github.com/retryvet/retryvet/internal/gitrepo"
	"github.com/retryvet/retryvet/internal/output"
	"github.com/retryvet/retryvet/internal/report"
)

// oldFindings is what -baseline and -new-from-rev leave out. Either may be nil.
type oldFindings struct {
	root       string
	baseline   *baseline.Baseline
	revision   *gitrepo.Revision
	atRevision []fingerprint.Key
}

func (c *command) openOldFindings(ctx context.Context) (*oldFindings, error) {
	old := &oldFindings{root: gitrepo.Root(c.dir)}
	if c.newFromRev != "" {
		revision, err := gitrepo.Resolve(ctx, c.dir, c.newFromRev)
		if err != nil {
			return nil, err
		}
		old.revision = &revision
	}
	var err error
	if c.baseline != "" {
		old.baseline, err = c.openBaseline(ctx)
	}
	return old, err
}

// analyzeRevision analyzes the old code, instead of comparing lines, because a
// change can cause a finding on a line that it does not touch.
func (c *command) analyzeRevision(ctx context.Context, old *oldFindings) error {
	if old.revision == nil {
		return nil
	}
	overlay, err := old.revision.Overlay(ctx)
	if err != nil {
		return err
	}
	outcome, err := c.analyze(ctx, overlay)
	if err != nil {
		return fmt.Errorf("analyzing revision %s: %w", c.newFromRev, err)
	}
	for _, skip := range outcome.Skipped {
		c.notef("every finding in %s counts as new, as it could not be analyzed at %s: %s", skip.What, c.newFromRev, skip.Reason)
	}
	old.atRevision = fingerprint.Keys(old.root, outcome.Findings)
	return nil
}

// leaveOut returns the findings that are neither in the baseline nor at the revision.
func (o *oldFindings) leaveOut(findings []report.Finding) []output.Finding {
	keys := fingerprint.Keys(o.root, findings)
	atRevision, _ := fingerprint.Match(o.atRevision, keys)
	inBaseline := make([]bool, len(findings))
	if o.baseline != nil {
		inBaseline, _ = o.baseline.Match(findings)
	}
	var left []output.Finding
	for i, sum := range fingerprint.Sums(keys) {
		if !atRevision[i] && !inBaseline[i] {
			left = append(left, output.Finding{Finding: findings[i], Fingerprint: sum})
		}
	}
	return left
}
