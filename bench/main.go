// Command bench times retryvet and its peers on a Go module, side by side:
//
//	go run ./bench [flags] <module folder>
//
// docs/performance.md describes the tools, the scenarios and the figures.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/retryvet/retryvet/internal/vettool"
)

type settings struct {
	module, work, edit              string
	retryvet, staticcheck, golangci string
	tools, scenarios                string
	runs                            int
}

func main() {
	if vettool.Invoked(os.Args[1:]) {
		runEmptyVetTool()
	}
	var s settings
	flag.StringVar(&s.work, "work", "", "`folder` that keeps the compiled packages and the figures for later runs (default: a temporary one)")
	flag.StringVar(&s.tools, "tools", "retryvet,vet", "comma-separated `tools` to run now, or none: "+strings.Join(toolNames(), ", "))
	flag.StringVar(&s.scenarios, "scenarios", strings.Join(scenarios, ","), "comma-separated `scenarios` to run now")
	flag.IntVar(&s.runs, "runs", 1, "repeat each measurement this many `times` and keep the median")
	flag.StringVar(&s.edit, "edit", "", "Go `file` to edit and restore, relative to the module (default: one in its most imported package)")
	flag.StringVar(&s.retryvet, "retryvet", "", "retryvet `binary` (default: built from this checkout)")
	flag.StringVar(&s.staticcheck, "staticcheck", "staticcheck", "staticcheck `binary`")
	flag.StringVar(&s.golangci, "golangci", "golangci-lint", "golangci-lint `binary` with the retryvet plugin")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: go run ./bench [flags] <module folder>")
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() != 1 || s.runs < 1 {
		flag.Usage()
		os.Exit(2)
	}
	s.module = flag.Arg(0)
	// An interrupt must not leave the edited file behind.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := benchmark(ctx, s)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func benchmark(ctx context.Context, s settings) (err error) {
	chosenTools, err := choose("tool", s.tools, toolNames())
	if err != nil {
		return err
	}
	chosenScenarios, err := choose("scenario", s.scenarios, scenarios)
	if err != nil {
		return err
	}
	if s.work == "" {
		if s.work, err = os.MkdirTemp("", "retryvet-bench"); err != nil {
			return err
		}
		defer func() { err = errors.Join(err, os.RemoveAll(s.work)) }()
	}
	for _, dir := range []*string{&s.module, &s.work} {
		if *dir, err = filepath.Abs(*dir); err != nil {
			return err
		}
	}
	if _, err := os.Stat(filepath.Join(s.module, "go.mod")); err != nil {
		return fmt.Errorf("%s is not a module's folder: %w", s.module, err)
	}
	if err := os.MkdirAll(s.work, 0o777); err != nil {
		return err
	}
	figures, err := loadFigures(filepath.Join(s.work, "figures.json"), s.module)
	if err != nil {
		return err
	}
	for _, tool := range tools {
		if slices.Contains(chosenTools, tool.name) {
			if err := s.measureTool(ctx, tool, chosenScenarios, figures); err != nil {
				return fmt.Errorf("%s: %w", tool.name, err)
			}
		}
	}
	fmt.Print(figures.table(), "\n", figures.ratios())
	return nil
}

func choose(kind, list string, known []string) ([]string, error) {
	if list == "none" {
		return nil, nil
	}
	chosen := strings.Split(list, ",")
	for _, name := range chosen {
		if !slices.Contains(known, name) {
			return nil, fmt.Errorf("unknown %s %q; choose from %s", kind, name, strings.Join(known, ", "))
		}
	}
	return chosen, nil
}
