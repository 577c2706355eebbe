package driver_test

import (
	"context"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/internal/driver"
)

func TestBrokenPackageSparesTheOthers(t *testing.T) {
	t.Setenv("GOPROXY", "off")
	const user = "-- user/user.go --\npackage user\nimport _ \"m/aside\"\n"
	for name, test := range map[string]struct {
		source string
		want   []string
	}{
		"syntax": {"func {", []string{
			"skipped m/aside: aside/aside.go:2:6: expected*", "skipped m/user: depends on m/aside, which was skipped",
		}},
		"types": {"var a, b int = x, y", []string{
			"skipped m/aside: aside/aside.go:2:16: undefined: x (and 1 more)", "skipped m/user: depends on m/aside*",
		}},
		"missing module": {`import _ "example.com/absent"`, []string{
			"skipped example.com/absent: aside/aside.go:2:8: no required module provides package example.com/absent*",
			"skipped m/aside: depends on example.com/absent*", "skipped m/user: depends on example.com/absent*",
		}},
		"cycle": {`import _ "m/user"`, []string{"skipped m/aside: import cycle*", "skipped m/user: depends on m/aside*"}},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, layers+user)
			p.run()
			p.write("-- aside/aside.go --\npackage aside\n" + test.source)
			for range 2 {
				p.expect(append([]string{inMid, inTop}, test.want...)...)
			}
			p.write("-- aside/aside.go --\npackage aside\n")
			p.wantVisited(p.expect(inMid, inTop))
		})
	}
}

func TestFailureOfTheAnalyzerIsASkip(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.analyzer.Visit = func(pass *analysis.Pass) error {
		switch pass.Pkg.Path() {
		case "m/aside":
			return errors.New("no way")
		case "m/top":
			panic("oops")
		}
		return nil
	}
	p.expect(inMid, "skipped m/aside: no way", "skipped m/top: internal error: oops")
	p.analyzer.Visit = nil
	p.wantVisited(p.expect(inMid, inTop), "m/aside", "m/top")
}

func TestMissingFolderIsASkip(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.options.Patterns = []string{"./top", "./absent"}
	p.expect(inTop, "skipped ./absent: stat absent: directory not found")
}

func TestErrorsNameTheCause(t *testing.T) {
	for want, test := range map[string]struct{ archive, dir string }{
		"no Go packages match": {goMod, ""},
		"go.mod:3":             {goMod + "nonsense\n", ""},
		"absent":               {goMod, "absent"},
	} {
		p := newProject(t, test.archive)
		p.options.Dir = filepath.Join(p.root, test.dir)
		if _, err := driver.Run(t.Context(), p.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCancellationDoesNotWaitForThePackageInHand(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.options.CacheDir = "off"
	ctx, cancel := context.WithCancel(t.Context())
	release := make(chan struct{})
	defer close(release)
	p.analyzer.Visit = func(*analysis.Pass) error {
		cancel()
		<-release
		return nil
	}
	if _, err := driver.Run(ctx, p.options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}

func TestProgressCountsEveryPackage(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	calls := 0
	p.options.Progress = func(done, total int) {
		if calls++; done != calls || total != 4 {
			t.Errorf("call %d says %d of %d", calls, done, total)
		}
	}
	if p.run(); calls != 4 {
		t.Errorf("%d calls, want 4", calls)
	}
}
