package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/retryvet/retryvet/internal/cache"
)

// The scenarios differ in what the caches hold when the tool starts.
const (
	empty     = "empty"     // nothing
	built     = "built"     // the compiled packages, tests included
	unchanged = "unchanged" // also the tool's own last run
	edited    = "edited"    // the same, but a core package has a new exported function
)

var scenarios = []string{empty, built, unchanged, edited}

// quickRuns is the least number of runs of the scenario that takes under a second.
const quickRuns = 7

// A trial runs one command with caches of its own.
type trial struct {
	*settings
	command []string
	caches  string
	// warm is set once the command has run on these caches.
	warm bool
}

func (s *settings) measureTool(ctx context.Context, tool tool, chosen []string, figures *figures) (err error) {
	command, err := tool.command(ctx, s)
	if err != nil {
		return err
	}
	t := &trial{settings: s, command: append(command, "./..."), caches: filepath.Join(s.work, "caches")}
	defer func() { err = errors.Join(err, os.RemoveAll(t.caches)) }()
	for _, scenario := range scenarios {
		if !slices.Contains(chosen, scenario) {
			continue
		}
		runs := s.runs
		if scenario == unchanged {
			runs = max(runs, quickRuns)
		}
		samples := make([]sample, runs)
		for i := range samples {
			if samples[i], err = t.play(ctx, scenario); err != nil {
				return err
			}
		}
		slices.SortFunc(samples, func(a, b sample) int { return cmp.Compare(a.Wall, b.Wall) })
		median := samples[runs/2]
		fmt.Fprintf(os.Stderr, "%s, %s: %v\n", tool.name, scenario, median)
		if err := figures.record(tool.name, scenario, median); err != nil {
			return err
		}
	}
	return nil
}

func (t *trial) play(ctx context.Context, scenario string) (sample, error) {
	if scenario == empty || scenario == built || !t.warm {
		if err := t.resetCaches(ctx, scenario != empty); err != nil {
			return sample{}, err
		}
		first, err := t.run(ctx)
		if scenario == empty || scenario == built || err != nil {
			return first, err
		}
	}
	if scenario == edited {
		return t.whileEdited(ctx, t.run)
	}
	return t.run(ctx)
}

func (t *trial) resetCaches(ctx context.Context, compiled bool) error {
	if err := os.RemoveAll(t.caches); err != nil || !compiled {
		return err
	}
	// go vet keeps its results among the compiled packages, so each trial gets a copy of those.
	original := filepath.Join(t.work, "compiled")
	compile := exec.CommandContext(ctx, "go", "list", "-export", "-deps", "-test", "./...")
	compile.Dir, compile.Stderr = t.module, os.Stderr
	compile.Env = append(compile.Environ(), "GOCACHE="+original)
	if err := compile.Run(); err != nil {
		return fmt.Errorf("compiling %s: %w", t.module, err)
	}
	return filepath.WalkDir(original, func(path string, entry fs.DirEntry, err error) error {
		copied := filepath.Join(t.caches, "go", path[len(original):])
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return os.MkdirAll(copied, 0o777)
		}
		return os.Link(path, copied)
	})
}

func (t *trial) run(ctx context.Context) (sample, error) {
	command := exec.CommandContext(ctx, t.command[0], t.command[1:]...)
	command.Dir = t.module
	command.Env = append(command.Environ(),
		"GOCACHE="+filepath.Join(t.caches, "go"),
		"STATICCHECK_CACHE="+filepath.Join(t.caches, "staticcheck"),
		"GOLANGCI_LINT_CACHE="+filepath.Join(t.caches, "golangci"),
		cache.EnvVar+"="+filepath.Join(t.caches, "retryvet"),
	)
	started := time.Now()
	output, err := command.CombinedOutput()
	wall, state := time.Since(started), command.ProcessState
	if err != nil && state.ExitCode() != 1 { // 1 means findings
		return sample{}, fmt.Errorf("%w\n%s", cmp.Or(ctx.Err(), err), output)
	}
	t.warm = true
	// The output shows whether an exit code of 1 stood for findings or for a failure.
	return sample{Wall: wall, CPU: state.UserTime() + state.SystemTime(), Memory: peakMemory(state)},
		os.WriteFile(filepath.Join(t.work, "last-output.txt"), output, 0o666)
}
