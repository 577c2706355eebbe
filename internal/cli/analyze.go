package cli

import (
	"context"

	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/inventory"
	"github.com/retryvet/retryvet/internal/report"
)

func (c *command) driverOptions() driver.Options {
	options := c.linter.Options()
	options.Dir, options.Patterns, options.Tags = c.dir, c.patterns, c.tags
	return options
}

// analyze runs the analyzer on the requested packages, with some files replaced.
func (c *command) analyze(ctx context.Context, overlay map[string][]byte) (*driver.Outcome, error) {
	options := c.driverOptions()
	options.Overlay = overlay
	if c.stderrTerminal {
		status := startProgress(c.stderr)
		defer status.stop()
		options.Progress = status.update
	}
	return driver.Run(ctx, options)
}

func (c *command) noteSkipped(skipped []report.Skip) {
	for _, skip := range skipped {
		c.notef("skipped %s: %s", skip.What, skip.Reason)
		c.incomplete = true
	}
}

func (c *command) listSites(ctx context.Context) error {
	outcome, err := c.analyze(ctx, nil)
	if err != nil {
		return err
	}
	c.noteSkipped(outcome.Skipped)
	if c.format == "json" {
		return inventory.WriteJSON(c.stdout, c.dir, outcome.Sites)
	}
	return inventory.WriteText(c.stdout, c.dir, outcome.Sites)
}
