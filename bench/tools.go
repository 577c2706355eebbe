package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

type tool struct {
	name string
	// command returns the program and its arguments, less the package pattern.
	command func(context.Context, *settings) ([]string, error)
}

var tools = []tool{
	{"retryvet", func(ctx context.Context, s *settings) ([]string, error) {
		binary, err := s.retryvetBinary(ctx)
		return []string{binary}, err
	}},
	{"retryvet-tests", func(ctx context.Context, s *settings) ([]string, error) {
		binary, err := s.retryvetBinary(ctx)
		return []string{binary, "-tests"}, err
	}},
	{"vet", func(context.Context, *settings) ([]string, error) {
		return []string{"go", "vet"}, nil
	}},
	{"staticcheck", func(_ context.Context, s *settings) ([]string, error) {
		binary, err := locate(s.staticcheck)
		return []string{binary}, err
	}},
	{"vettool-empty", func(context.Context, *settings) ([]string, error) {
		binary, err := os.Executable()
		return []string{"go", "vet", "-vettool=" + binary}, err
	}},
	{"vettool", func(ctx context.Context, s *settings) ([]string, error) {
		binary, err := s.retryvetBinary(ctx)
		return []string{"go", "vet", "-vettool=" + binary}, err
	}},
	{"golangci", func(_ context.Context, s *settings) ([]string, error) {
		return s.golangciCommand("")
	}},
	{"golangci-plugin", func(_ context.Context, s *settings) ([]string, error) {
		return s.golangciCommand("  enable: [retryvet]\n  settings:\n    custom:\n      retryvet:\n        type: module\n")
	}},
}

func toolNames() []string {
	var names []string
	for _, tool := range tools {
		names = append(names, tool.name)
	}
	return names
}

// locate returns a path that holds in any folder.
func locate(binary string) (string, error) {
	path, err := exec.LookPath(binary)
	if err != nil {
		return "", err
	}
	return filepath.Abs(path)
}

func (s *settings) retryvetBinary(ctx context.Context) (string, error) {
	if s.retryvet == "" {
		s.retryvet = filepath.Join(s.work, "retryvet.exe")
		build := exec.CommandContext(ctx, "go", "build", "-o", s.retryvet, "github.com/retryvet/retryvet/cmd/retryvet")
		if output, err := build.CombinedOutput(); err != nil {
			return "", fmt.Errorf("building retryvet: %w\n%s", err, output)
		}
	}
	return locate(s.retryvet)
}

// golangciCommand runs the standard linters, whatever the module's own configuration says.
func (s *settings) golangciCommand(moreLinters string) ([]string, error) {
	binary, err := locate(s.golangci)
	if err != nil {
		return nil, err
	}
	config := filepath.Join(s.work, "golangci.yml")
	text := "version: \"2\"\nrun:\n  relative-path-mode: wd\nlinters:\n  default: standard\n" + moreLinters
	return []string{binary, "run", "--allow-parallel-runners", "--config", config}, os.WriteFile(config, []byte(text), 0o666)
}

type emptyFact struct{ Seen bool }

func (*emptyFact) AFact() {}

// runEmptyVetTool is the least that any vet tool with facts costs.
func runEmptyVetTool() {
	unitchecker.Main(&analysis.Analyzer{
		Name:      "empty",
		Doc:       "export one fact and report nothing",
		FactTypes: []analysis.Fact{new(emptyFact)},
		Run: func(pass *analysis.Pass) (any, error) {
			pass.ExportPackageFact(&emptyFact{true})
			return nil, nil
		},
	})
}
