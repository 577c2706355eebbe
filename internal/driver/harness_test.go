package driver_test

import (
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/drivertest"
)

const goMod = "-- go.mod --\nmodule m\ngo 1.26\n"

// layers is a module in which top imports mid and mid imports low. aside imports neither.
const layers = goMod + `
-- low/low.go --
package low
const Limit = 3
type Box struct{ Value int }
func Boom(...any) { panic(1) }
func Calm(...any) {}
-- mid/mid.go --
package mid
import "m/low"
const Limit = low.Limit
func Box() low.Box { return low.Box{} }
func Relay(...any) { low.Boom() }
func Quiet(...any) { low.Calm() }
-- top/top.go --
package top
import "m/mid"
func F() {
	mid.Relay(mid.Limit, mid.Box().Value)
	mid.Quiet()
}
-- aside/aside.go --
package aside
`

const (
	inMid = "mid/mid.go:5:22: m/low.Boom()"
	inTop = "top/top.go:4:2: m/mid.Relay(3, int)"
)

// A project is a folder with a cache of its own.
type project struct {
	*testing.T
	root     string
	analyzer *drivertest.Analyzer
	options  driver.Options
}

func newProject(t *testing.T, archive string) *project {
	p := &project{T: t, root: drivertest.Tree(t, archive), analyzer: drivertest.NewAnalyzer()}
	p.options = driver.Options{Analyzer: p.analyzer.Analyzer, Dir: p.root, Patterns: []string{"./..."}, CacheDir: t.TempDir()}
	return p
}

// write changes files and keeps their times, so that only content can tell.
func (p *project) write(archive string) {
	p.Helper()
	drivertest.Write(p, p.root, archive)
	drivertest.Backdate(p, p.root)
}

func (p *project) run() *driver.Outcome {
	p.Helper()
	outcome, err := driver.Run(p.Context(), p.options)
	if err != nil {
		p.Fatal(err)
	}
	return outcome
}

// expect checks the findings and skips of a run, and that a run without a cache
// has the very same outcome. It returns the packages that were analyzed anew.
func (p *project) expect(want ...string) (visited []string) {
	p.Helper()
	p.analyzer.Visited()
	outcome := p.run()
	visited = p.analyzer.Visited()
	if got := p.lines(outcome); !slices.EqualFunc(got, want, matches) {
		p.Errorf("got\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
	uncached := *p
	uncached.options.CacheDir = "off"
	if cold := uncached.run(); !reflect.DeepEqual(outcome, cold) {
		p.Errorf("with the cache: %+v\nwithout: %+v", outcome, cold)
	}
	return visited
}

// matches lets want end in "*".
func matches(got, want string) bool {
	prefix, open := strings.CutSuffix(want, "*")
	return got == want || open && strings.HasPrefix(got, prefix)
}

func (p *project) lines(outcome *driver.Outcome) []string {
	var lines []string
	for _, finding := range outcome.Findings {
		at := finding.Range
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", at.File, at.Start.Line, at.Start.Column, finding.Message))
	}
	for _, skip := range outcome.Skipped {
		lines = append(lines, "skipped "+skip.What+": "+skip.Reason)
	}
	for i, line := range lines {
		lines[i] = filepath.ToSlash(strings.ReplaceAll(line, p.root+string(filepath.Separator), ""))
	}
	return lines
}

func (p *project) wantVisited(got []string, want ...string) {
	p.Helper()
	if !slices.Equal(got, want) {
		p.Errorf("analyzed %q, want %q", got, want)
	}
}
