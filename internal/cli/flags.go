package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strings"

	"github.com/retryvet/retryvet/internal/output"
)

// request is a parsed command line, less the analyzer's settings.
type request struct {
	patterns                                    []string
	format, tags, explain, baseline, newFromRev string
	fix, diff, list, writeBaseline, version     bool
}

func (r *request) flagSet(linter Linter) *flag.FlagSet {
	flags := flag.NewFlagSet("retryvet", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.StringVar(&r.format, "format", "text", "output `format`: "+strings.Join(output.Formats(), ", "))
	flags.StringVar(&r.tags, "tags", "", "build `tags` (comma-separated)")
	flags.StringVar(&r.explain, "explain", "", "print the manual page of a `rule`")
	flags.BoolVar(&r.list, "list", false, "list every retry and its policy instead of findings")
	flags.BoolVar(&r.version, "version", false, "print the version")
	flags.BoolVar(&r.fix, "fix", false, "apply the suggested edits, and report what remains")
	flags.BoolVar(&r.diff, "diff", false, "print the edits of -fix as a unified diff, and write nothing")
	flags.StringVar(&r.baseline, "baseline", "", "leave out the findings that this `file` lists")
	flags.BoolVar(&r.writeBaseline, "write-baseline", false, "write the findings to the file of -baseline")
	flags.StringVar(&r.newFromRev, "new-from-rev", "", "leave out the findings that this git `revision` has too")
	linter.RegisterFlags(flags)
	return flags
}

func (r *request) parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
		return err
	} else if err != nil {
		var names []string
		flags.VisitAll(func(f *flag.Flag) { names = append(names, "-"+f.Name) })
		return fmt.Errorf("%w; the flags are %s", err, strings.Join(names, ", "))
	}
	r.patterns = flags.Args()
	if len(r.patterns) == 0 {
		r.patterns = []string{"./..."}
	}
	for _, pattern := range r.patterns {
		if strings.HasPrefix(pattern, "-") {
			return fmt.Errorf("%s follows a package; put flags first", pattern)
		}
	}
	return r.validate()
}

func (r *request) validate() error {
	if err := output.CheckFormat(r.format); err != nil {
		return err
	}
	rewrites := r.fix || r.diff
	switch {
	case r.list && r.format != "text" && r.format != "json":
		return fmt.Errorf("-list has no %s format; its formats are text, json", r.format)
	case r.list && (rewrites || r.baseline != "" || r.newFromRev != ""):
		return errors.New("-list prints no findings, so it cannot be combined with -fix, -diff, -baseline or -new-from-rev")
	case r.diff && r.format != "text":
		return errors.New("-diff prints a unified diff, so it cannot be combined with -format")
	case r.writeBaseline && r.baseline == "":
		return errors.New("-write-baseline needs -baseline=<file>")
	case r.writeBaseline && (rewrites || r.newFromRev != "" || r.format != "text"):
		return errors.New("-write-baseline cannot be combined with -fix, -diff, -new-from-rev or -format")
	}
	return nil
}

func usage(flags *flag.FlagSet, linter Linter) string {
	var text strings.Builder
	text.WriteString("retryvet finds misplaced and unsafe retries in Go code.\n\n" +
		"Usage: retryvet [flags] [packages]    (default ./...)\n\nFlags:\n")
	flags.SetOutput(&text)
	flags.PrintDefaults()
	text.WriteString("\nRules:\n")
	for _, doc := range linter.Rules {
		fmt.Fprintf(&text, "  %-14s %s\n", doc.Name, doc.Summary)
	}
	text.WriteString("\nExit status: 0 when clean, 1 on findings, 2 when anything could not be analyzed.\n")
	return text.String()
}
