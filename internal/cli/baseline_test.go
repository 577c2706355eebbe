package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

const withBaseline = "-baseline=old.jsonl"

func TestBaselineHidesOnlyOldFindings(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad")})
	clitest.Contains(t, runFake(t, dir, withBaseline).Expect(t, exitFailure).Stderr, "add -write-baseline")
	clitest.Contains(t, runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitClean).Stderr, "now lists 1 finding")

	clitest.Equal(t, os.Remove(filepath.Join(dir, "a.go")), nil)
	clitest.Write(t, dir, "moved.go", calls("F", "good", "bad"))
	clitest.Equal(t, runFake(t, dir, withBaseline), clitest.Result{})

	clitest.Write(t, dir, "moved.go", calls("F", "bad", "bad"))
	clitest.Equal(t, runFake(t, dir, withBaseline), clitest.Result{Stdout: "moved.go:5:2: bad: wrong call\n", Status: exitFindings})

	runFake(t, dir, withBaseline, "-fix").Expect(t, exitClean)
	clitest.Equal(t, clitest.Read(t, dir, "moved.go"), calls("F", "bad", "good"))
}

func TestStaleEntriesAreNamedAndRemoved(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad"), "sub/a.go": calls("G", "bad"), "sub/d.go": declarations})
	runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitClean)
	clitest.Write(t, dir, "a.go", calls("F", "good"))
	clitest.Equal(t, os.RemoveAll(filepath.Join(dir, "sub")), nil)
	clitest.Contains(t, runFake(t, dir, withBaseline).Expect(t, exitClean).Stderr,
		"stale baseline entry: bad in a.go F", "stale baseline entry: bad in sub/a.go G")
	clitest.Contains(t, runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitClean).Stderr, "now lists 0 findings")
}

func TestNarrowRunsLeaveOtherEntriesAlone(t *testing.T) {
	dir := project(t, map[string]string{
		"a.go": calls("F", "bad"), "sub/a.go": calls("G", "bad", "advice"), "sub/d.go": declarations,
		"sub/tagged.go": "//go:build extra\n\n" + calls("H", "bad"),
	})
	runFake(t, dir, withBaseline, "-write-baseline", "-tags=extra").Expect(t, exitClean)
	full := clitest.Read(t, dir, "old.jsonl")

	sub := filepath.Join(dir, "sub")
	clitest.Equal(t, runFake(t, sub, "-baseline=../old.jsonl", "-disable=advice"), clitest.Result{})
	runFake(t, sub, "-baseline=../old.jsonl", "-disable=advice", "-write-baseline").Expect(t, exitClean)
	clitest.Equal(t, clitest.Read(t, dir, "old.jsonl"), full)
}

func TestDamagedBaselineIsNeverOverwritten(t *testing.T) {
	const damaged = "{\"retryvet-baseline\":1}\n<<<<<<< HEAD\n"
	dir := project(t, map[string]string{"old.jsonl": damaged})
	clitest.Contains(t, runFake(t, dir, withBaseline).Expect(t, exitFailure).Stderr, "old.jsonl: line 2")
	runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitFailure)
	clitest.Equal(t, clitest.Read(t, dir, "old.jsonl"), damaged)
}

func TestBrokenPackageKeepsItsEntries(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad")})
	runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitClean)
	full := clitest.Read(t, dir, "old.jsonl")
	clitest.Write(t, dir, "b.go", calls("G", "undeclared"))
	clitest.Equal(t, runFake(t, dir, withBaseline), runFake(t, dir))
	clitest.Contains(t, runFake(t, dir, withBaseline, "-write-baseline").Expect(t, exitFailure).Stderr, "was not written")
	clitest.Equal(t, clitest.Read(t, dir, "old.jsonl"), full)
}
