package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/retryvet/retryvet/internal/drivertest"
)

func TestBenchmarkKeepsItsFiguresAndRestoresTheModule(t *testing.T) {
	const core = "package core\n"
	module := drivertest.Tree(t, goMod+"-- app/app.go --\npackage app\nimport _ \"m/core\"\n-- core/core.go --\n"+core)
	s := settings{module: module, work: t.TempDir(), tools: "vet", runs: 1}
	if file, err := coreFile(t.Context(), module); file != filepath.Join("core", "core.go") {
		t.Fatalf("the core file is %q (%v)", file, err)
	}
	for _, s.scenarios = range []string{empty, edited} {
		if err := benchmark(t.Context(), s); err != nil {
			t.Fatal(err)
		}
	}
	saved, err := loadFigures(filepath.Join(s.work, "figures.json"), module)
	if err != nil || len(saved.Samples["vet"]) != 2 {
		t.Errorf("saved %v (%v), want two samples", saved, err)
	}
	if content, err := os.ReadFile(filepath.Join(module, "core", "core.go")); string(content) != core {
		t.Errorf("the edited file was left as %q (%v)", content, err)
	}
}

func TestRatiosNeedBothSides(t *testing.T) {
	took := func(wall, cpu time.Duration) sample { return sample{Wall: wall, CPU: cpu} }
	f := figures{Samples: map[string]map[string]sample{
		"retryvet": {empty: took(1, 2), built: took(1, 2), unchanged: took(1, 2)},
		"vet":      {empty: took(20, 25), built: took(4, 5)},
	}}
	want := "| retryvet / vet, time | empty | 0.05 | 0.08 | at most 0.10 | yes |\n| retryvet / vet, time | built | 0.25 | 0.40 | at most 0.20 | no |\n"
	if got := f.ratios(); !strings.HasSuffix(got, "---|\n"+want) {
		t.Errorf("got\n%s\nwant the rows\n%s", got, want)
	}
}
