package cli

import (
	"context"

	"github.com/retryvet/retryvet/internal/output"
)

func (c *command) check(ctx context.Context) (int, error) {
	outcome, err := c.analyze(ctx, nil)
	if err != nil {
		return 0, err
	}
	c.noteSkipped(outcome.Skipped)
	return len(outcome.Findings), output.Write(c.stdout, &output.Report{Findings: outcome.Findings, Dir: c.dir})
}
