package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

func TestDiffPreviewsFix(t *testing.T) {
	const name = "my café, v2.go"
	for _, encoding := range clitest.Encodings {
		t.Run(encoding.Name, func(t *testing.T) {
			files := map[string]string{name: encoding.Save(calls("Fé", "bad", "bad", "advice"))}
			want := encoding.Save(calls("Fé", "good", "good", "advice"))

			dir := project(t, files)
			preview := runFake(t, dir, "-fix", "-diff").Expect(t, exitFindings)
			clitest.Equal(t, preview.Stderr, "retryvet: no edit for "+name+":6:2: advice: wrong call\n")
			clitest.Equal(t, clitest.Read(t, dir, name), files[name])
			clitest.Write(t, dir, "patch", preview.Stdout)
			clitest.Git(t, dir, "apply", "patch")
			clitest.Equal(t, clitest.Read(t, dir, name), want)

			dir = project(t, files)
			result := runFake(t, dir, "-fix").Expect(t, exitFindings)
			clitest.Equal(t, clitest.Read(t, dir, name), want)
			clitest.Equal(t, result.Stdout, name+":6:2: advice: wrong call\n")
			clitest.Contains(t, result.Stderr, "fixed "+name+":4:2: bad: call another", "fixed 2 of 3 findings")
		})
	}
}

func TestFixKeepsModesAndSymlinks(t *testing.T) {
	dir := project(t, map[string]string{"real.txt": calls("F", "bad"), "other/d.go": declarations})
	target := filepath.Join(dir, "real.txt")
	clitest.Equal(t, os.Chmod(target, 0o750), nil)
	clitest.Equal(t, os.Symlink(target, filepath.Join(dir, "a.go")), nil)
	clitest.Equal(t, os.Symlink(target, filepath.Join(dir, "other", "a.go")), nil)

	runFake(t, dir, "-fix").Expect(t, exitClean)
	clitest.Equal(t, clitest.Read(t, dir, "real.txt"), calls("F", "good"))
	if info, err := os.Stat(target); err != nil || info.Mode() != 0o750 {
		t.Errorf("the target is now %v, %v", info, err)
	}
	if link, err := os.Readlink(filepath.Join(dir, "a.go")); err != nil || link != target {
		t.Errorf("the link is now %q, %v", link, err)
	}
}

func TestFixLeavesOutOnlyTheEditThatDoesNotTypeCheck(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad", "illtyped", "bad"), "b.go": calls("G", "bad")})
	result := runFake(t, dir, "-fix").Expect(t, exitFailure)
	clitest.Equal(t, clitest.Read(t, dir, "a.go"), calls("F", "good", "illtyped", "good"))
	clitest.Equal(t, clitest.Read(t, dir, "b.go"), calls("G", "good"))
	clitest.Equal(t, result.Stdout, "a.go:5:2: illtyped: wrong call\n")
	clitest.Contains(t, result.Stderr, "not fixed: a.go:5:2: illtyped: the result does not type-check", "missing", "fixed 3 of 4")
}

func TestFixGoesOnBesideABrokenPackage(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad"), "broken/b.go": calls("G", "undeclared")})
	runFake(t, dir, "-fix").Expect(t, exitFailure)
	clitest.Equal(t, clitest.Read(t, dir, "a.go"), calls("F", "good"))
}

func TestFixRefusesAFileThatChanged(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad"), "b.go": calls("G", "bad")})
	edited := calls("F", "good", "bad")
	linter := afterAnalysis(func() { clitest.Write(t, dir, "a.go", edited) })
	result := runLinter(t, linter, dir, "-fix").Expect(t, exitFailure)
	clitest.Equal(t, clitest.Read(t, dir, "a.go"), edited)
	clitest.Equal(t, clitest.Read(t, dir, "b.go"), calls("G", "good"))
	clitest.Equal(t, result.Stdout, "a.go:5:2: bad: wrong call\n")
	clitest.Contains(t, result.Stderr, "a.go changed since it was analyzed")
}
