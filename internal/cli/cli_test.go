package cli

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/retryvet/retryvet/internal/clitest"
)

func TestExitStatus(t *testing.T) {
	dir := project(t, nil)
	clitest.Equal(t, runFake(t, dir), clitest.Result{})

	clitest.Write(t, dir, "a.go", calls("F", "bad"))
	const finding = "a.go:4:2: bad: wrong call\n"
	clitest.Equal(t, runFake(t, dir), clitest.Result{Stdout: finding, Status: exitFindings})
	clitest.Equal(t, runFake(t, dir, "-disable=bad"), clitest.Result{})

	clitest.Write(t, dir, "broken/b.go", calls("G", "undeclared"))
	result := runFake(t, dir).Expect(t, exitFailure)
	clitest.Equal(t, result.Stdout, finding)
	clitest.Contains(t, result.Stderr, "skipped example.com/shop/broken", "undeclared")
	runFake(t, dir, "-list").Expect(t, exitFailure)
	runFake(t, dir, ".").Expect(t, exitFindings)
}

func TestWrongArgumentsAreNamed(t *testing.T) {
	for args, want := range map[string]string{
		"-fixx":                            "-fixx; the flags are -baseline, -diff, -disable",
		"-format=xml":                      `"xml"; the formats are text, json, sarif, rdjsonl, github, gitlab`,
		"-explain=nope":                    `unknown rule "nope"`,
		"-disable=nope":                    "invalid settings",
		"./... -fix":                       "-fix follows a package",
		"-list -format=sarif":              "-list has no sarif format",
		"-list -fix":                       "cannot be combined",
		"-diff -format=json":               "cannot be combined",
		"-write-baseline":                  "needs -baseline",
		"-write-baseline -baseline=b -fix": "cannot be combined",
	} {
		result := runFake(t, t.TempDir(), strings.Fields(args)...).Expect(t, exitFailure)
		clitest.Contains(t, result.Stderr, want)
		clitest.Equal(t, result.Stdout, "")
	}
}

func TestInformation(t *testing.T) {
	dir := t.TempDir()
	clitest.Contains(t, runFake(t, dir, "-h").Expect(t, exitClean).Stdout, "Usage:", "-new-from-rev", "-disable", "A call is wrong.")
	clitest.Contains(t, runFake(t, dir, "-version").Expect(t, exitClean).Stdout, "retryvet ", " go1.")
	clitest.Equal(t, runFake(t, dir, "-explain", "bad").Expect(t, exitClean).Stdout, fakeLinter().Rules[0].Page())
}

func TestList(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad")})
	clitest.Contains(t, runFake(t, dir, "-list").Expect(t, exitClean).Stdout, "a.go:4:2: helper bad;")
	clitest.Contains(t, runFake(t, dir, "-list", "-format=json").Expect(t, exitClean).Stdout, `"driver": "bad"`)
}

func TestTags(t *testing.T) {
	dir := project(t, map[string]string{"a.go": "//go:build extra\n\n" + calls("F", "bad")})
	runFake(t, dir).Expect(t, exitClean)
	runFake(t, dir, "-tags=extra").Expect(t, exitFindings)
}

func TestPathsStartAtTheRepositoryEvenThroughASymlink(t *testing.T) {
	root := clitest.Tree(t, map[string]string{"svc/go.mod": clitest.GoMod, "svc/d.go": declarations, "svc/a.go": calls("F", "bad")})
	clitest.Commit(t, root)
	link := filepath.Join(t.TempDir(), "link")
	clitest.Equal(t, os.Symlink(filepath.Join(root, "svc"), link), nil)
	clitest.Contains(t, runFake(t, link, "-format=github").Expect(t, exitFindings).Stdout, "::warning file=svc/a.go,line=4,")
}

func TestFingerprintsSurviveMovedLines(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad")})
	before := runFake(t, dir, "-format=gitlab").Expect(t, exitFindings).Stdout
	clitest.Write(t, dir, "a.go", calls("F", "good", "bad"))
	after := runFake(t, dir, "-format=gitlab").Expect(t, exitFindings).Stdout
	clitest.Equal(t, after, strings.ReplaceAll(before, `": 4`, `": 5`))
}

func TestInterruptWritesNothing(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad")})
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var output strings.Builder
	status := run(ctx, afterAnalysis(cancel), []string{"-fix"}, environment{dir: dir, stdout: &output, stderr: &output})
	clitest.Equal(t, status, exitInterrupted)
	clitest.Equal(t, output.String(), "retryvet: interrupted\n")
	clitest.Equal(t, clitest.Read(t, dir, "a.go"), calls("F", "bad"))
}

func TestProgressWaitsAndCleansUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var quick, slow strings.Builder
		short, long := startProgress(&quick), startProgress(&slow)
		time.Sleep(progressDelay - 1)
		short.update(1, 2)
		short.stop()
		time.Sleep(progressDelay)
		long.update(1, 2)
		long.stop()
		long.update(2, 2)
		clitest.Equal(t, quick.String(), "")
		clitest.Equal(t, slow.String(), eraseLine+"loading packages"+eraseLine+"analyzed 1 of 2 packages"+eraseLine)
	})
}
