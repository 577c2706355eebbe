package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/drivertest"
)

// These benchmarks run the real analyzer on empty caches. Ten times the input
// should cost at most about ten times as much. The generated code imports no
// standard package, whose fixed cost would flatter the ratio.

const goMod = "-- go.mod --\nmodule m\ngo 1.26\n"

// BenchmarkPackages uses a chain, in which the types and the summaries of each package lead to all earlier ones.
func BenchmarkPackages(b *testing.B) {
	for _, count := range []int{100, 1000} {
		var archive strings.Builder
		archive.WriteString(goMod + "-- p0/p.go --\npackage p0\ntype Store struct{}\nfunc (*Store) Save(string) error { return nil }\n")
		for i := 1; i < count; i++ {
			fmt.Fprintf(&archive, `-- p%[1]d/p.go --
package p%[1]d
import "m/p%[2]d"
type Store struct{ Next *p%[2]d.Store }
func (s *Store) Save(name string) (err error) {
	for range 3 {
		if err = s.Next.Save(name); err == nil {
			break
		}
	}
	return err
}
`, i, i-1)
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { analyze(b, archive.String()) })
	}
}

// BenchmarkFunctionLength uses one retry whose attempt has many steps that can each fail.
func BenchmarkFunctionLength(b *testing.B) {
	for _, steps := range []int{100, 1000} {
		var archive strings.Builder
		archive.WriteString(goMod + "-- p.go --\npackage p\nfunc F(step func(int) (int, error)) (err error) {\nfor range 3 {\nvar v0 int\n")
		for i := range steps {
			fmt.Fprintf(&archive, "var v%[1]d int\nif v%[1]d, err = step(v%[2]d); err != nil {\ncontinue\n}\n", i+1, i)
		}
		fmt.Fprintf(&archive, "print(v%d)\nreturn nil\n}\nreturn err\n}\n", steps)
		b.Run(fmt.Sprint(steps), func(b *testing.B) { analyze(b, archive.String()) })
	}
}

func analyze(b *testing.B, archive string) {
	options := driver.Options{Analyzer: analyzer.New(analyzer.Config{}), Dir: drivertest.Tree(b, archive), Patterns: []string{"./..."}}
	for b.Loop() {
		options.CacheDir = b.TempDir()
		if outcome, err := driver.Run(b.Context(), options); err != nil || len(outcome.Skipped) > 0 {
			b.Fatal(outcome, err)
		}
	}
}
