package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"time"
)

// A sample measures one run of a command and all its children.
type sample struct {
	Wall, CPU time.Duration
	// Memory is the peak of the largest process in bytes, or 0 where the system does not say.
	Memory int64
}

func (s sample) String() string {
	return fmt.Sprintf("%.3g s (%.3g s CPU, %d MB)", s.Wall.Seconds(), s.CPU.Seconds(), s.Memory/1e6)
}

// figures are the latest samples for one module, by tool and then scenario.
type figures struct {
	path    string
	Module  string
	Samples map[string]map[string]sample
}

func loadFigures(path, module string) (*figures, error) {
	f := &figures{path: path, Module: module, Samples: map[string]map[string]sample{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return f, nil
	}
	if err == nil {
		err = json.Unmarshal(data, f)
	}
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", path, err)
	}
	if f.Module != module {
		return nil, fmt.Errorf("%s holds the figures of %s; use another -work folder", path, f.Module)
	}
	return f, nil
}

// record saves at once, because a sample may have taken minutes.
func (f *figures) record(tool, scenario string, s sample) error {
	if f.Samples[tool] == nil {
		f.Samples[tool] = map[string]sample{}
	}
	f.Samples[tool][scenario] = s
	data, err := json.MarshalIndent(f, "", "\t")
	if err != nil {
		return err
	}
	return os.WriteFile(f.path, data, 0o666)
}

func (f *figures) table() string {
	text := row(append([]string{"tool"}, scenarios...)...) + rule(1+len(scenarios))
	for _, tool := range toolNames() {
		if f.Samples[tool] == nil {
			continue
		}
		cells := []string{tool}
		for _, scenario := range scenarios {
			cell := "not run"
			if s, ok := f.Samples[tool][scenario]; ok {
				cell = s.String()
			}
			cells = append(cells, cell)
		}
		text += row(cells...)
	}
	return text
}

// goals bound the share of a peer's wall time, or memory, that retryvet may take.
var goals = []struct {
	tool, peer, scenario string
	memory               bool
	most                 float64
}{
	{"retryvet", "vet", empty, false, 1.0 / 10},
	{"retryvet", "vet", built, false, 1.0 / 5},
	{"retryvet", "vet", unchanged, false, 1.0 / 2},
	{"retryvet", "staticcheck", edited, false, 1.0 / 3},
	{"retryvet", "staticcheck", built, true, 1.0 / 2},
	{"vettool", "vettool-empty", built, false, 1.10},
	{"golangci-plugin", "golangci", built, false, 1.05},
}

// ratios holds each goal against the figures, where both sides were measured.
func (f *figures) ratios() string {
	text := row("ratio", "scenario", "measured", "by CPU time", "goal", "met") + rule(6)
	for _, goal := range goals {
		ours, theirs := f.Samples[goal.tool][goal.scenario], f.Samples[goal.peer][goal.scenario]
		quantity, own, peer := "time", float64(ours.Wall), float64(theirs.Wall)
		// Other work on the machine stretches wall time more than CPU time.
		byCPU := fmt.Sprintf("%.2f", ours.CPU.Seconds()/theirs.CPU.Seconds())
		if goal.memory {
			quantity, own, peer, byCPU = "memory", float64(ours.Memory), float64(theirs.Memory), "-"
		}
		if own == 0 || peer == 0 {
			continue
		}
		met := "yes"
		if own/peer > goal.most {
			met = "no"
		}
		text += row(goal.tool+" / "+goal.peer+", "+quantity, goal.scenario,
			fmt.Sprintf("%.2f", own/peer), byCPU, fmt.Sprintf("at most %.2f", goal.most), met)
	}
	return text
}

func row(cells ...string) string { return "| " + strings.Join(cells, " | ") + " |\n" }

func rule(columns int) string { return strings.Repeat("|---", columns) + "|\n" }
