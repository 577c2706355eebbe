package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/retryvet/retryvet/internal/baseline"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/plaintext"
)

func (c *command) openBaseline(ctx context.Context) (*baseline.Baseline, error) {
	scope, err := baseline.LoadScope(ctx, c.driverOptions(), c.linter.Enabled)
	if err != nil {
		return nil, err
	}
	path := c.baseline
	if !filepath.IsAbs(path) {
		path = filepath.Join(c.dir, path)
	}
	file, err := baseline.Open(path, scope)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return file, err
	case c.writeBaseline:
		return baseline.New(path)
	}
	return nil, fmt.Errorf("baseline %s does not exist; add -write-baseline to create it", c.baseline)
}

func (c *command) recordBaseline(ctx context.Context) error {
	file, err := c.openBaseline(ctx)
	if err != nil {
		return err
	}
	outcome, err := c.analyze(ctx, nil)
	if err != nil {
		return err
	}
	if c.noteSkipped(outcome.Skipped); c.incomplete {
		return fmt.Errorf("%s was not written, because it would lack the findings of what was skipped", c.baseline)
	}
	entries, err := file.Write(outcome.Findings)
	if err != nil {
		return err
	}
	c.notef("%s now lists %s", c.baseline, plaintext.Count(entries, "finding"))
	return nil
}

// noteStale names the entries whose finding is gone. They do not fail the run:
// whoever fixes a fault should not be punished for it.
func (c *command) noteStale(file *baseline.Baseline, outcome *driver.Outcome) {
	// The findings of a skipped package are missing, not gone.
	if file == nil || len(outcome.Skipped) > 0 {
		return
	}
	_, stale := file.Match(outcome.Findings)
	for _, entry := range stale {
		c.notef("stale baseline entry: %s in %s %s", entry.Rule, entry.File, entry.Function)
	}
	if len(stale) > 0 {
		c.notef("add -write-baseline to remove stale entries from %s", c.baseline)
	}
}
