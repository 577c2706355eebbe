package vettool_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/drivertest"
	"github.com/retryvet/retryvet/internal/vettool"
)

// TestMain lets the test binary be the vet tool.
func TestMain(m *testing.M) {
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main(drivertest.NewAnalyzer().Analyzer)
	}
	m.Run()
}

// chain has a finding in a, which b imports.
const chain = `
-- go.mod --
module m
go 1.26
-- low/low.go --
package low
func Boom() { panic(1) }
func Old()  { panic(1) }
func New()  {}
-- a/a.go --
package a
import "m/low"
var A = func() { low.Boom() }
-- b/b.go --
package b
import "m/a"
var B = a.A
`

const findingInA = "a/a.go:3:18: m/low.Boom()"

// vet returns the sorted lines that go vet prints, and its exit code.
func vet(t *testing.T, dir string, args ...string) ([]string, int) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	command := exec.Command("go", append([]string{"vet", "-vettool=" + self}, args...)...)
	command.Dir = dir
	output, err := command.CombinedOutput()
	if exit := new(exec.ExitError); err != nil && !errors.As(err, &exit) {
		t.Fatal(err)
	}
	text := filepath.ToSlash(strings.ReplaceAll(string(output), dir+string(filepath.Separator), ""))
	lines := strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
	slices.Sort(lines)
	return lines, command.ProcessState.ExitCode()
}

func wantVet(t *testing.T, dir, args string, wantCode int, want ...string) {
	t.Helper()
	if got, code := vet(t, dir, strings.Fields(args)...); code != wantCode || !slices.Equal(got, want) {
		t.Errorf("go vet %s: exit %d, %q; want exit %d, %q", args, code, got, wantCode, want)
	}
}

func TestCacheLosesNoFindingAndPrintsEachOnce(t *testing.T) {
	for name, test := range map[string]struct{ files, first string }{
		"no tests":       {"", "./b"},
		"tests":          {"-- a/a_test.go --\npackage a\n", "./b"},
		"external tests": {"-- a/x_test.go --\npackage a_test\nimport _ \"m/b\"\n", "./b"},
		"ignored tests":  {"-- a/a_plan9_test.go --\npackage a\n-- a/_test.go --\npackage a\n", "./b"},
		"tagged tests":   {"-- a/a_test.go --\n//go:build slow\n\npackage a\n", "-tags=slow ./b"},
		"rebuilt for the tests of an import": {
			"-- low/in_test.go --\npackage low\n-- low/x_test.go --\npackage low_test\nimport _ \"m/b\"\n", "./b",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dir := drivertest.Tree(t, chain+test.files)
			vet(t, dir, strings.Fields(test.first)...)
			wantVet(t, dir, "./...", 1, findingInA)
			wantVet(t, dir, "./...", 1, findingInA)
			wantVet(t, dir, "./a", 1, findingInA)
		})
	}
}

func TestFlags(t *testing.T) {
	t.Parallel()
	dir := drivertest.Tree(t, chain)
	wantVet(t, dir, "-prefix=plain: ./a", 1, "a/a.go:3:18: plain:m/low.Boom()")
	wantVet(t, dir, "-panics.prefix=long: ./a", 1, "a/a.go:3:18: long:m/low.Boom()")
	lines, code := vet(t, dir, "-json", "./a")
	if code != 0 || !strings.Contains(strings.Join(lines, ""), `"message": "m/low.Boom()"`) {
		t.Errorf("-json: exit %d, %q", code, lines)
	}
}

func TestFix(t *testing.T) {
	t.Parallel()
	const source = "package a\n\nimport \"m/low\"\n\nvar A = func() { low.Old(); low.Boom() }\n"
	const withoutEdit = "a/a.go:5:29: m/low.Boom()"
	dir := drivertest.Tree(t, chain+"-- a/a.go --\n"+source)
	wantSource := func(want string) {
		t.Helper()
		if got, err := os.ReadFile(filepath.Join(dir, "a", "a.go")); string(got) != want {
			t.Errorf("a.go is %q (%v), want %q", got, err, want)
		}
	}

	vet(t, dir, "-fix", "-diff", "./b")
	lines, code := vet(t, dir, "-fix", "-diff", "./...")
	if code != 1 || !slices.Contains(lines, "+var A = func() { low.New(); low.Boom() }") || !slices.Contains(lines, withoutEdit) {
		t.Errorf("-diff: exit %d, %q", code, lines)
	}
	wantVet(t, dir, "-fix ./b", 0)
	wantSource(source)
	wantVet(t, dir, "-fix ./...", 0, withoutEdit)
	wantSource(strings.Replace(source, "Old", "New", 1))
}

func TestModuleInLocalFolderIsReadInFullUnlessVendored(t *testing.T) {
	t.Parallel()
	dir := drivertest.Tree(t, `
-- go.mod --
module m
go 1.26
require example.com/lib v1.0.0
replace example.com/lib => ./lib
-- a/a.go --
package a
import "example.com/lib/sub"
var A = func() { sub.Boom() }
-- lib/go.mod --
module example.com/lib
go 1.26
-- lib/sub/sub.go --
package sub
func Boom() { panic(1) }
`)
	wantVet(t, dir, "./...", 1, "a/a.go:3:18: example.com/lib/sub.Boom()")
	drivertest.Go(t, dir, "mod", "vendor")
	wantVet(t, dir, "./...", 0)
}

func TestInvoked(t *testing.T) {
	for args, want := range map[string]bool{
		"-flags": true, "-V=full": true, "-strict -json /tmp/b001/vet.cfg": true,
		"": false, "./...": false, "-baseline old.cfg": false, "-explain -flags": false,
	} {
		if got := vettool.Invoked(strings.Fields(args)); got != want {
			t.Errorf("Invoked(%q) = %t", args, got)
		}
	}
}
