// Package golangci_test runs the plugin inside a real golangci-lint.
package golangci_test

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

var findingLine = regexp.MustCompile(`(?m)^(?:\./)?(\S+\.go:\d+:\d+: \w+: .*?)(?: \(retryvet\))?$`)

func findings(output string) string {
	var lines []string
	for _, match := range findingLine.FindAllStringSubmatch(output, -1) {
		lines = append(lines, match[1])
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func TestPlugin(t *testing.T) {
	golangci, retryvet := clitest.Build(t, ".", "./golangci-lint"), clitest.Retryvet(t)
	// The cache's key does not cover the plugin's code.
	t.Setenv("GOLANGCI_LINT_CACHE", t.TempDir())
	example := clitest.Read(t, clitest.Checkout(), ".golangci.example.yml")
	project := func(t *testing.T, config, code string) string {
		return clitest.Tree(t, map[string]string{"go.mod": clitest.GoMod, ".golangci.yml": config, "wait.go": code})
	}
	lint := func(t *testing.T, dir string, args ...string) clitest.Result {
		return clitest.Run(t, dir, golangci, append([]string{"run", "--allow-parallel-runners", "--enable-only=retryvet"}, args...)...)
	}

	t.Run("three drivers agree", func(t *testing.T) {
		dir := project(t, example, clitest.Unbounded)
		for name, text := range clitest.AcrossPackages() {
			clitest.Write(t, dir, name, text)
		}
		want := findings(clitest.Run(t, dir, retryvet).Expect(t, 1).Stdout)
		clitest.Contains(t, want, "wait.go:11:2: unbounded: ", filepath.FromSlash("orders/orders.go:"), ": insidetx: ")
		for range 2 { // with cold caches, then with warm ones
			clitest.Equal(t, findings(lint(t, dir).Expect(t, 1).Stdout), want)
			vetted := clitest.Run(t, dir, "go", "vet", "-vettool="+retryvet, "./...").Expect(t, 1).Stderr
			clitest.Equal(t, findings(vetted), want)
		}
	})

	t.Run("fix", func(t *testing.T) {
		const untidy = clitest.Unbounded + "\nvar  answer=42\n" // both format the whole file
		dir := project(t, example, untidy)
		lint(t, dir, "--fix").Expect(t, 0)
		clitest.Equal(t, clitest.Read(t, dir, "wait.go"), clitest.Fixed(t, retryvet, untidy))
	})

	t.Run("settings", func(t *testing.T) {
		disabled := strings.Replace(example, "disable: []", "disable: [unbounded]", 1)
		lint(t, project(t, disabled, clitest.Unbounded)).Expect(t, 0)

		misspelt := strings.Replace(example, "strict:", "strikt:", 1)
		clitest.Contains(t, lint(t, project(t, misspelt, clitest.Unbounded)).Expect(t, 3).Stderr,
			`unknown setting "strikt"; the settings are enable, disable, strict`)
	})

	t.Run("suppression", func(t *testing.T) {
		for _, comment := range []string{"//nolint:retryvet // start-up", "//retryvet:ignore unbounded start-up"} {
			code := strings.Replace(clitest.Unbounded, "for {", "for { "+comment, 1)
			lint(t, project(t, example, code)).Expect(t, 0)
		}
	})
}
