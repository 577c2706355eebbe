package driver_test

import (
	"crypto/sha256"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/drivertest"
)

func (p *project) replace(file, old, replacement string) {
	p.Helper()
	content, err := os.ReadFile(filepath.Join(p.root, file))
	if err != nil || !strings.Contains(string(content), old) {
		p.Fatalf("no %q in %s: %v", old, file, err)
	}
	p.write("-- " + file + " --\n" + strings.Replace(string(content), old, replacement, 1))
}

func TestUnchangedRunAnalyzesNothing(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.wantVisited(p.expect(inMid, inTop), "m/aside", "m/low", "m/mid", "m/top")
	p.wantVisited(p.expect(inMid, inTop))
	p.options.Settings = "other"
	p.wantVisited(p.expect(inMid, inTop), "m/aside", "m/low", "m/mid", "m/top")
}

func TestEditGoesAsFarAsItMatters(t *testing.T) {
	for name, test := range map[string]struct {
		file, old, new string
		want           []string
		visited        string
	}{
		"body":       {"low/low.go", "panic(1)", "\n\npanic(2)", []string{inMid, inTop}, "m/low"},
		"unexported": {"low/low.go", "func Calm", "func helper() {}\nfunc Calm", []string{inMid, inTop}, "m/low"},
		"leaf":       {"top/top.go", "mid.Limit", "123456789", []string{inMid, "top/top.go:4:2: m/mid.Relay(123456789, int)"}, "m/top"},
		"middle":     {"mid/mid.go", "low.Boom()", "low.Boom(1)", []string{"mid/mid.go:5:22: m/low.Boom(1)", inTop}, "m/mid"},
		"constant":   {"low/low.go", "= 3", "= 4", []string{inMid, "top/top.go:4:2: m/mid.Relay(4, int)"}, "m/low m/mid m/top"},
		"field":      {"low/low.go", "Value int", "Value any", []string{inMid, "top/top.go:4:2: m/mid.Relay(3, any)"}, "m/low m/mid m/top"},
		"fact":       {"low/low.go", "panic(1)", "print(1)", nil, "m/low m/mid m/top"},
		"method": {
			"low/low.go", "struct{ Value int }", "struct{}\nfunc (Box) Value() {}",
			[]string{inMid, "top/top.go:4:2: m/mid.Relay(3, func())"}, "m/low m/mid m/top",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, layers)
			p.run()
			p.replace("top/top.go", "Quiet()", "Quiet() ") // so that types are cached
			p.run()
			p.replace(test.file, test.old, test.new)
			p.wantVisited(p.expect(test.want...), strings.Fields(test.visited)...)
		})
	}
}

func TestPatternsSplitTheSameFindings(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	for _, step := range []struct {
		patterns string
		want     []string
	}{
		{"./top", []string{inTop}}, {"./...", []string{inMid, inTop}}, {"m/mid", []string{inMid}},
		{"./low ./aside", nil}, {"./top ./mid m/...", []string{inMid, inTop}},
	} {
		p.options.Patterns = strings.Fields(step.patterns)
		p.expect(step.want...)
	}
}

// The cached types of bufio mention io, whose own are not cached, before c needs all of it.
func TestTypesFromCacheAndSourceAreIdentical(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers+`
-- a/a.go --
package a
import "bufio"
type List[T any] struct{ Items []T }
func (l List[T]) First() T { return l.Items[0] }
var Readers List[*bufio.Reader]
-- b/b.go --
package b
import ("bufio"; "m/a")
func Use(a.List[*bufio.Reader]) {}
-- c/c.go --
package c
`)
	p.run()
	p.write(`-- c/c.go --
package c
import ("io"; "m/a"; "m/b"; "m/low")
func F() {
	b.Use(a.Readers)
	var w io.WriterTo = a.Readers.First()
	low.Boom(w)
}`)
	// The first edit caches the types of c's imports, and the second reads them.
	for range 2 {
		p.replace("c/c.go", "(w)", "(w) ")
		p.wantVisited(p.expect("c/c.go:6:2: m/low.Boom(io.WriterTo)", inMid, inTop), "m/c")
	}
}

func TestDamagedCacheChangesNothing(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"emptied":   func([]byte) []byte { return nil },
		"truncated": func(data []byte) []byte { return data[:len(data)/2] },
		"flipped":   func(data []byte) []byte { data[len(data)-2] ^= 1; return data },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			p := newProject(t, layers)
			p.run()
			p.replace("top/top.go", "Quiet()", "Quiet() ") // so that types are cached
			p.run()
			var entries []string
			err := filepath.WalkDir(p.options.CacheDir, func(path string, entry fs.DirEntry, err error) error {
				if err == nil && !entry.IsDir() {
					entries = append(entries, path)
				}
				return err
			})
			if err != nil || len(entries) < 4 {
				t.Fatal(entries, err)
			}
			for _, path := range entries {
				data, err := os.ReadFile(path)
				if err == nil {
					err = os.WriteFile(path, damage(data), 0o666)
				}
				if err != nil {
					t.Fatal(err)
				}
				p.replace("top/top.go", "Quiet()", "Quiet() ") // so that the types are needed
				p.expect(inMid, inTop)
			}
		})
	}
}

func TestConcurrentRunsShareTheCache(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	outcomes := make([]*driver.Outcome, 6)
	var group sync.WaitGroup
	for i := range outcomes {
		group.Go(func() { outcomes[i], _ = driver.Run(t.Context(), p.options) })
	}
	group.Wait()
	p.wantVisited(p.expect(inMid, inTop))
	want := p.run()
	for _, outcome := range outcomes {
		if !reflect.DeepEqual(outcome, want) {
			t.Errorf("got %+v, want %+v", outcome, want)
		}
	}
}

func TestUnwritableHome(t *testing.T) {
	p := newProject(t, layers)
	// Not even root can make a folder inside a file.
	file := filepath.Join(p.root, "go.mod")
	t.Setenv("GOCACHE", filepath.Join(file, "go-build"))
	p.options.CacheDir = filepath.Join(file, "retryvet")
	p.expect(inMid, inTop)
}

func TestOverlay(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.run()
	for _, file := range []string{"aside/aside.go", "aside/new.go"} {
		path := filepath.Join(p.root, file)
		content := []byte("package aside\nimport \"m/low\"\nfunc F() { low.Boom() }\n")
		p.options.Overlay = map[string][]byte{path: content}
		p.expect(file+":3:12: m/low.Boom()", inMid, inTop)
		if p.run().Digests[path] != sha256.Sum256(content) {
			t.Errorf("the digest of %s is not that of the overlay", file)
		}
	}
	p.options.Overlay = map[string][]byte{filepath.Join(p.root, "top", "top.go"): []byte("package top\nimport \"m/mid\"\n")}
	p.expect(inMid, `skipped m/top: top/top.go:2:8: "m/mid" imported and not used`)
	p.options.Overlay = nil
	p.wantVisited(p.expect(inMid, inTop))
}

func TestEditInVendorFolderIsSeen(t *testing.T) {
	t.Parallel()
	p := newProject(t, withLibrary)
	drivertest.Go(t, p.root, "mod", "vendor")
	drivertest.Backdate(t, p.root)
	p.expect(inHelperCall)
	p.replace("vendor/example.com/lib/lib.go", "{ panic(f) }", "{ return nil }")
	p.expect()
}
