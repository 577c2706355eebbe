package golist

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"
	"time"

	"github.com/retryvet/retryvet/internal/cache"
	"github.com/retryvet/retryvet/internal/drivertest"
)

const module = `
-- go.mod --
module m
go 1.26
require example.com/lib v1.0.0
replace example.com/lib => ./lib
-- a/a.go --
package a
import (_ "m/deep/b"; _ "example.com/lib")
func F() {}
-- deep/b/b.go --
package b
-- off/off.go --
//go:build off

package off
-- empty/README --
-- lib/go.mod --
module example.com/lib
go 1.26
-- lib/lib.go --
package lib
`

// reusable reports whether the query can be answered without go list.
func reusable(t *testing.T, query Query, store *cache.Cache) bool {
	t.Helper()
	tool := &goTool{Query: query}
	if err := tool.readEnv(t.Context()); err != nil {
		t.Fatal(err)
	}
	saved := new(snapshot)
	return store.Get(tool.key(), saved) && tool.unchanged(saved.Inputs)
}

func list(t *testing.T, query Query, store *cache.Cache) *Listing {
	t.Helper()
	listing, err := List(t.Context(), query, store)
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

func TestListingIsReusedUntilItMayDiffer(t *testing.T) {
	for name, test := range map[string]struct {
		pattern, write, remove string
		reused                 bool
	}{
		"nothing":                 {pattern: "./...", reused: true},
		"body":                    {pattern: "./...", write: "-- deep/b/b.go --\npackage b\nfunc G() {}", reused: true},
		"swap file":               {pattern: "./...", write: "-- a/.a.go.swp --", reused: true},
		"unrelated package":       {pattern: "./a", write: "-- c/c.go --\npackage c", reused: true},
		"import":                  {pattern: "./a", write: "-- deep/b/b.go --\npackage b\nimport _ \"unicode\""},
		"new file":                {pattern: "./a", write: "-- deep/b/more.go --\npackage b"},
		"removed file":            {pattern: "./...", remove: "deep/b/b.go"},
		"new package":             {pattern: "./...", write: "-- empty/new/c.go --\npackage c"},
		"new package, by path":    {pattern: "m/...", write: "-- empty/c.go --\npackage c"},
		"constraint":              {pattern: "./...", write: "-- off/off.go --\n//go:build !of\n\npackage off"},
		"nested module":           {pattern: "./a", write: "-- deep/go.mod --\nmodule other"},
		"go line of a dependency": {pattern: "./a", write: "-- lib/go.mod --\nmodule example.com/lib\ngo 1.25"},
		"workspace":               {pattern: "./a", write: "-- go.work --\ngo 1.26\nuse ."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			query := Query{Dir: drivertest.Tree(t, module), Patterns: []string{test.pattern}}
			store := cache.Open(t.TempDir())
			list(t, query, store)
			drivertest.Write(t, query.Dir, test.write)
			if test.remove != "" {
				if err := os.Remove(filepath.Join(query.Dir, test.remove)); err != nil {
					t.Fatal(err)
				}
			}
			drivertest.Backdate(t, query.Dir)
			if got := reusable(t, query, store); got != test.reused {
				t.Errorf("reused: %t, want %t", got, test.reused)
			}
			cached, fresh := list(t, query, store), list(t, query, nil)
			for i, pkg := range fresh.Packages {
				if len(pkg.Imports) == 0 {
					pkg.Imports = nil // as gob has it
				}
				if len(cached.Packages) != len(fresh.Packages) || test.reused && !reflect.DeepEqual(cached.Packages[i], pkg) {
					t.Fatalf("the cached listing differs at %s", pkg.ID)
				}
			}
		})
	}
}

func TestListingOfFilesInFluxIsNotKept(t *testing.T) {
	query := Query{Dir: drivertest.Tree(t, module), Patterns: []string{"./..."}}
	store := cache.Open(t.TempDir())
	future := time.Now().Add(time.Hour)
	if err := os.Chtimes(filepath.Join(query.Dir, "a", "a.go"), future, future); err != nil {
		t.Fatal(err)
	}
	if list(t, query, store); reusable(t, query, store) {
		t.Error("kept a listing that is older than one of its files")
	}
}

func TestInLocalFolder(t *testing.T) {
	for dir, want := range map[string]bool{
		"/src/lib/sub":                          true,
		"/home/me@vm/lib/sub":                   true,
		"/go/pkg/mod/example.com/fork@v1.2/sub": false,
		"/src/app/vendor/example.com/lib/sub":   false,
	} {
		if got := InLocalFolder(filepath.FromSlash(dir), "example.com/lib/sub", "example.com/lib"); got != want {
			t.Errorf("InLocalFolder(%q) = %t", dir, got)
		}
	}
}
