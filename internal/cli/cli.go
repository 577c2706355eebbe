// Package cli is the retryvet command: its flags, its steps and its exit status.
package cli

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"github.com/fatih/color"
	"golang.org/x/term"

	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/rule"
)

const (
	exitClean       = 0
	exitFindings    = 1
	exitFailure     = 2
	exitInterrupted = 130 // as a shell reports SIGINT
)

// Linter is what the command needs from the analyzer.
type Linter struct {
	// RegisterFlags binds the analyzer's settings, on which the next three depend.
	RegisterFlags func(*flag.FlagSet)
	Validate      func() error
	// Options returns the driver's Analyzer, Settings and Tests.
	Options func() driver.Options
	Enabled func(rule string) bool

	Rules   []rule.Doc
	Explain func(rule string) (rule.Doc, error)
}

// environment is the process around a run.
type environment struct {
	dir                            string
	stdout, stderr                 io.Writer
	stdoutTerminal, stderrTerminal bool
	color                          bool
}

// Main runs the command in this process and returns its exit status.
func Main(linter Linter) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	// A second Ctrl-C kills the process, whatever it is doing.
	context.AfterFunc(ctx, stop)
	return run(ctx, linter, os.Args[1:], environment{
		dir:            ".",
		stdout:         color.Output,
		stderr:         color.Error,
		stdoutTerminal: term.IsTerminal(int(os.Stdout.Fd())),
		stderrTerminal: term.IsTerminal(int(os.Stderr.Fd())) && os.Getenv("TERM") != "dumb",
		color:          !color.NoColor,
	})
}

// command is one run.
type command struct {
	environment
	request
	linter Linter
	// incomplete is set once anything could not be analyzed or fixed.
	incomplete bool
}

func run(ctx context.Context, linter Linter, args []string, env environment) int {
	c := &command{environment: env, linter: linter}
	findings, err := c.dispatch(ctx, args)
	switch {
	case ctx.Err() != nil:
		c.notef("interrupted")
		return exitInterrupted
	case err != nil:
		c.notef("%v", err)
		return exitFailure
	case c.incomplete:
		return exitFailure
	case findings > 0:
		return exitFindings
	}
	return exitClean
}

// dispatch does what the arguments ask, and returns the number of findings.
func (c *command) dispatch(ctx context.Context, args []string) (int, error) {
	flags := c.flagSet(c.linter)
	err := c.parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		return 0, c.print(usage(flags, c.linter))
	case err != nil:
		return 0, err
	case c.version:
		return 0, c.print(fmt.Sprintf("retryvet %s %s\n", version(), runtime.Version()))
	case c.explain != "":
		doc, err := c.linter.Explain(c.explain)
		if err != nil {
			return 0, err
		}
		return 0, c.print(doc.Page())
	}
	if err := c.linter.Validate(); err != nil {
		return 0, err
	}
	// Paths from go list must agree with git's, which have no symlinks.
	if c.dir, err = filepath.Abs(c.dir); err != nil {
		return 0, err
	}
	if c.dir, err = filepath.EvalSymlinks(c.dir); err != nil {
		return 0, err
	}
	if c.list {
		return 0, c.listSites(ctx)
	}
	if c.writeBaseline {
		return 0, c.recordBaseline(ctx)
	}
	return c.check(ctx)
}

func (c *command) print(text string) error {
	_, err := io.WriteString(c.stdout, text)
	return err
}

// notef tells the user something on standard error, which has nowhere to
// report its own failure. Lines after the first are indented.
func (c *command) notef(format string, args ...any) {
	prefix := "retryvet: "
	for line := range strings.Lines(strings.TrimSpace(fmt.Sprintf(format, args...))) {
		_, _ = fmt.Fprintln(c.stderr, prefix+plaintext.Line(strings.TrimSpace(line)))
		prefix = "\t"
	}
}
