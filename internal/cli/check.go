package cli

import (
	"context"

	"github.com/retryvet/retryvet/internal/gitrepo"
	"github.com/retryvet/retryvet/internal/output"
	"github.com/retryvet/retryvet/internal/source"
)

// check reports findings, after fixing them if asked, and returns their number.
func (c *command) check(ctx context.Context) (int, error) {
	// A wrong baseline or revision should fail before the slow part.
	old, err := c.openOldFindings(ctx)
	if err != nil {
		return 0, err
	}
	outcome, err := c.analyze(ctx, nil)
	if err != nil {
		return 0, err
	}
	c.noteSkipped(outcome.Skipped)
	c.noteStale(old.baseline, outcome)
	if len(outcome.Findings) > 0 {
		if err := c.analyzeRevision(ctx, old); err != nil {
			return 0, err
		}
	}
	findings := old.leaveOut(outcome.Findings)
	if c.diff {
		return len(findings), c.printDiff(ctx, outcome, findings)
	}
	if c.fix {
		if outcome, err = c.applyFixes(ctx, outcome, findings); err != nil {
			return 0, err
		}
		findings = old.leaveOut(outcome.Findings)
	}
	return len(findings), output.Write(c.stdout, c.format, &output.Report{
		Findings: findings,
		Skipped:  outcome.Skipped,
		Rules:    c.linter.Rules,
		Version:  version(),
		Dir:      c.dir,
		Root:     gitrepo.Root(c.dir),
		Files:    source.NewFiles(outcome.Digests),
		Terminal: c.stdoutTerminal,
		Color:    c.color,
	})
}
