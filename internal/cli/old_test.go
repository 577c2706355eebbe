package cli

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

const sinceHead = "-new-from-rev=HEAD"

func TestNewFromRev(t *testing.T) {
	for name, test := range map[string]struct {
		// change maps files to their new text, or to "" for a deletion.
		change map[string]string
		args   []string
		want   string
	}{
		"no change":      {},
		"moved lines":    {change: map[string]string{"a.go": calls("F", "good", "bad", "retry")}},
		"renamed file":   {change: map[string]string{"a.go": "", "b é.go": calls("F", "bad", "retry")}},
		"renamed folder": {change: map[string]string{"sub/a.go": "", "sub2/a.go": declarations + "func S() { bad() }\n"}},
		"added call":     {change: map[string]string{"a.go": calls("F", "bad", "retry", "bad")}, want: "a.go:6:2: bad: wrong call\n"},
		"added file":     {change: map[string]string{"b.go": calls("G", "bad")}, want: "b.go:4:2: bad: wrong call\n"},
		"untouched line": {change: map[string]string{"helper.go": calls("retry", "good")}, want: "a.go:5:2: retry: wrong call\n"},
		"changed go.mod": {change: map[string]string{"go.mod": "module example.com/shop\n\ngo 1.25\n"}},
		"added package only": {
			change: map[string]string{"new/a.go": calls("G", "bad"), "new/d.go": declarations},
			args:   []string{"./new/..."}, want: "new/a.go:4:2: bad: wrong call\n",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			root := clitest.Tree(t, map[string]string{
				"svc/go.mod": clitest.GoMod, "svc/a.go": calls("F", "bad", "retry"), "svc/helper.go": calls("retry"),
				"svc/sub/a.go": declarations + "func S() { bad() }\n",
				// The old code, too, needs this file that git does not know.
				"svc/generated.go": declarations, ".gitignore": "generated.go\n",
			})
			dir, base := filepath.Join(root, "svc"), clitest.Commit(t, root)
			for file, text := range test.change {
				if clitest.Write(t, dir, file, text); text == "" {
					clitest.Equal(t, os.Remove(filepath.Join(dir, file)), nil)
				}
			}
			want := clitest.Result{Stdout: test.want, Status: min(len(test.want), exitFindings)}
			args := append([]string{"-new-from-rev=" + base}, test.args...)
			clitest.Equal(t, runFake(t, dir, args...), want)
			clitest.Commit(t, root)
			clitest.Equal(t, runFake(t, dir, args...), want)
		})
	}
}

func TestRevisionThatDoesNotBuildHidesNothing(t *testing.T) {
	dir := project(t, map[string]string{"a.go": calls("F", "bad", "undeclared")})
	clitest.Commit(t, dir)
	clitest.Write(t, dir, "a.go", calls("F", "bad"))
	clitest.Contains(t, runFake(t, dir, sinceHead).Expect(t, exitFindings).Stderr, "example.com/shop counts as new")
}

func TestModuleThatTheRevisionLacks(t *testing.T) {
	root := clitest.Tree(t, map[string]string{"README": ""})
	clitest.Commit(t, root)
	clitest.Write(t, root, "go.mod", clitest.GoMod)
	clitest.Write(t, root, "a.go", declarations+"func F() { bad() }\n")
	clitest.Equal(t, runFake(t, root, sinceHead), runFake(t, root).Expect(t, exitFindings))
}

func TestMissingRevisionSaysWhatToDo(t *testing.T) {
	dir := project(t, nil)
	clitest.Contains(t, runFake(t, dir, sinceHead).Expect(t, exitFailure).Stderr, "without a git repository")

	clitest.Commit(t, dir)
	clitest.Commit(t, dir)
	for _, revision := range []string{"mian", "--all"} {
		clitest.Contains(t, runFake(t, dir, "-new-from-rev="+revision).Expect(t, exitFailure).Stderr, "unknown revision", revision, "git fetch")
	}

	clone := t.TempDir()
	clitest.Git(t, clone, "clone", "--quiet", "--no-local", "--depth=1", dir, ".")
	clitest.Contains(t, runFake(t, clone, "-new-from-rev=HEAD~1").Expect(t, exitFailure).Stderr, "shallow clone", "fetch-depth: 0")
}
