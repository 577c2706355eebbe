package cli

import (
	"context"

	"github.com/retryvet/retryvet/internal/autofix"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/output"
	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rewrite"
	"github.com/retryvet/retryvet/internal/source"
)

func (c *command) planFixes(ctx context.Context, outcome *driver.Outcome, findings []output.Finding) (*autofix.Plan, error) {
	plain := make([]report.Finding, len(findings))
	for i, finding := range findings {
		plain[i] = finding.Finding
	}
	plan, err := autofix.NewPlan(outcome, plain, func(overlay map[string][]byte) (*driver.Outcome, error) {
		return c.analyze(ctx, overlay)
	})
	if err != nil {
		return nil, err
	}
	for _, refusal := range plan.Refused {
		c.noteFinding("not fixed:", refusal.Finding, refusal.Reason)
		c.incomplete = true
	}
	return plan, nil
}

func (c *command) noteFinding(verdict string, finding report.Finding, detail string) {
	c.notef("%s %s: %s: %s", verdict, source.Place(c.dir, finding.Range), finding.Rule, detail)
}

// printDiff keeps standard output a patch, so findings with no edit go to standard error.
func (c *command) printDiff(ctx context.Context, outcome *driver.Outcome, findings []output.Finding) error {
	plan, err := c.planFixes(ctx, outcome, findings)
	if err != nil {
		return err
	}
	for _, change := range plan.Changes {
		if err := c.print(rewrite.Diff(source.Relative(c.dir, change.Path), change.Before, change.After)); err != nil {
			return err
		}
	}
	for _, finding := range findings {
		if len(finding.Fix.Edits) == 0 {
			c.noteFinding("no edit for", finding.Finding, finding.Message)
		}
	}
	return nil
}

// applyFixes writes the fixes, and returns the analysis of the files as they then are.
func (c *command) applyFixes(ctx context.Context, outcome *driver.Outcome, findings []output.Finding) (*driver.Outcome, error) {
	plan, err := c.planFixes(ctx, outcome, findings)
	if err != nil {
		return nil, err
	}
	fixed, asPlanned := 0, len(plan.Refused) == 0
	for _, change := range plan.Changes {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if err := change.Write(); err != nil {
			c.notef("not fixed: %v", err)
			c.incomplete, asPlanned = true, false
			continue
		}
		for _, finding := range change.Fixed {
			c.noteFinding("fixed", finding, finding.Fix.Message)
			fixed++
		}
	}
	if len(findings) > 0 {
		c.notef("fixed %d of %s", fixed, plaintext.Count(len(findings), "finding"))
	}
	if asPlanned {
		return plan.After, nil
	}
	return c.analyze(ctx, nil)
}
