package driver_test

import (
	"go/build"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/drivertest"
)

const library = `
-- app/app.go --
package app
import "example.com/lib"
func F() {
	lib.Plain()
	_ = lib.Helper(nil)
}
-- lib/go.mod --
module example.com/lib
go 1.26
-- lib/lib.go --
package lib
func Plain() { panic(1) }
func Helper(f func() error) error { panic(f) }
func Generic[T any](T) {}
`

const (
	withLibrary  = goMod + "require example.com/lib v1.0.0\nreplace example.com/lib => ./lib\n" + library
	inPlainCall  = "app/app.go:4:2: example.com/lib.Plain()"
	inHelperCall = "app/app.go:5:6: example.com/lib.Helper(untyped nil)"
)

func TestReplacedModuleIsReadInFullUnlessVendored(t *testing.T) {
	t.Parallel()
	p := newProject(t, withLibrary)
	p.expect(inPlainCall, inHelperCall)
	drivertest.Go(t, p.root, "mod", "vendor")
	p.expect(inHelperCall)
}

func TestWorkspace(t *testing.T) {
	t.Parallel()
	p := newProject(t, goMod+library+"-- go.work --\ngo 1.26\nuse (\n.\n./lib\n)\n")
	p.expect(inPlainCall, inHelperCall)
	p.replace("lib/lib.go", "panic(1)", "print(1)")
	p.expect(inHelperCall)
}

func TestTagsAndPlatform(t *testing.T) {
	const call = "package aside\nimport \"m/low\"\nfunc _() { low.Boom() }\n"
	p := newProject(t, layers+"-- aside/extra.go --\n//go:build extra\n\n"+call+"-- aside/a_plan9.go --\n"+call)
	p.expect(inMid, inTop)
	p.options.Tags = "extra,other"
	p.expect("aside/extra.go:5:12: m/low.Boom()", inMid, inTop)
	p.options.Tags = ""
	t.Setenv("GOOS", "plan9")
	t.Setenv("GOARCH", "386")
	p.expect("aside/a_plan9.go:3:12: m/low.Boom()", inMid, inTop)
	t.Setenv("GOFLAGS", "-tags=extra")
	p.write("-- aside/a_plan9.go --\npackage aside\nimport (\"m/low\"; \"unsafe\")\nfunc _() { low.Boom(unsafe.Sizeof(0)) }\n")
	p.expect("aside/a_plan9.go:3:12: m/low.Boom(4)", "aside/extra.go:5:12: m/low.Boom()", inMid, inTop)
}

func TestTestFiles(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers+`
-- mid/in_test.go --
package mid
import "m/low"
func Exposed() { low.Boom() }
-- mid/out_test.go --
package mid_test
import ("m/mid"; "m/top")
func _() { top.F(); mid.Relay() }
-- only/only_test.go --
package only
`)
	p.expect(inMid, inTop)
	p.options.Tests = true
	want := []string{"mid/in_test.go:3:18: m/low.Boom()", inMid, "mid/out_test.go:3:12: m/top.F()", "mid/out_test.go:3:21: m/mid.Relay()", inTop}
	p.expect(want...)
	p.wantVisited(p.expect(want...))
	p.replace("mid/out_test.go", "mid.Relay()", "mid.Quiet()")
	p.wantVisited(p.expect(want[0], want[1], want[2], inTop), "m/mid_test")
}

func TestCgo(t *testing.T) {
	if _, err := exec.LookPath("gcc"); err != nil || !build.Default.CgoEnabled {
		t.Skip("needs cgo and gcc")
	}
	t.Parallel()
	p := newProject(t, layers+`
-- c/limit.h --
#define LIMIT 7
int twice(int);
-- c/twice.c --
int twice(int n) { return 2 * n; }
-- c/c.go --
package c
// #include "limit.h"
import "C"
import "m/low"
func F() { low.Boom(C.LIMIT, C.twice(1)) }
`)
	p.options.Patterns = []string{"./c"}
	p.expect("c/c.go:5:12: m/low.Boom(7, m/c._Ctype_int)")
	p.replace("c/limit.h", "7", "8")
	p.expect("c/c.go:5:12: m/low.Boom(8, m/c._Ctype_int)")
	p.replace("c/c.go", "limit.h", "absent.h")
	if skipped := p.run().Skipped; len(skipped) != 1 || !strings.Contains(skipped[0].Reason, "absent.h") {
		t.Errorf("skipped %q, want m/c for want of absent.h", skipped)
	}
}

func TestCRLFAndByteOrderMark(t *testing.T) {
	t.Parallel()
	p := newProject(t, "\n"+strings.NewReplacer("package", "\ufeffpackage", "}\n", "}\r\n", "lib\n", "lib\r\n").Replace(withLibrary))
	drivertest.Go(t, p.root, "mod", "vendor")
	p.expect(inHelperCall)
}

func TestTargetsOutsideTheModuleHaveTheirBodies(t *testing.T) {
	t.Parallel()
	p := newProject(t, withLibrary+`
-- lib/user/user.go --
package user
import "example.com/lib"
func F() { _ = lib.Helper(nil) }
-- app/user.go --
package app
import _ "example.com/lib/user"
`)
	drivertest.Go(t, p.root, "mod", "vendor")
	p.options.Patterns = []string{"example.com/lib/user", "unicode/utf8", "unsafe"}
	visited := p.expect("vendor/example.com/lib/user/user.go:3:16: example.com/lib.Helper(untyped nil)")
	p.wantVisited(visited, "example.com/lib", "example.com/lib/user", "unicode/utf8")
}

func TestFilesAsPatterns(t *testing.T) {
	t.Parallel()
	p := newProject(t, layers)
	p.options.Dir, p.options.Patterns = filepath.Join(p.root, "top"), []string{"top.go"}
	p.expect(inTop)
}
