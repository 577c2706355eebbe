// Package vettool runs the analyzer under go vet -vettool. It is unitchecker,
// with plain flag names and one line for each finding, and it keeps go vet's
// cache from losing findings.
package vettool

import (
	"flag"
	"fmt"
	"log"
	"os"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// Invoked reports whether the arguments, without the program's name, come from go vet.
func Invoked(args []string) bool {
	return slices.Equal(args, []string{"-flags"}) || slices.Equal(args, []string{"-V=full"}) || configPath(args) != ""
}

func configPath(args []string) string {
	if len(args) == 0 || !strings.HasSuffix(args[len(args)-1], "vet.cfg") {
		return ""
	}
	return args[len(args)-1]
}

// Main answers one call from go vet and exits.
func Main(analyzer *analysis.Analyzer) {
	// Most packages are done before this untouched memory lets the collector start.
	ballast := make([]byte, 16<<20)
	defer runtime.KeepAlive(ballast)

	args := os.Args[1:]
	fixing := slices.Contains(args, "-fix")
	part := target
	if path := configPath(args); path != "" {
		var err error
		if part, err = prepareConfig(path, fixing && !slices.Contains(args, "-diff")); err != nil {
			log.SetFlags(0)
			log.Fatalf("%s: %v", analyzer.Name, err)
		}
	}
	// unitchecker adds the same flags with the analyzer's name in front.
	analyzer.Flags.VisitAll(func(f *flag.Flag) { flag.Var(f.Value, f.Name, f.Usage) })

	wrapper := *analyzer
	wrapper.FactTypes = append(slices.Clone(analyzer.FactTypes), new(builtForTest))
	wrapper.Run = func(pass *analysis.Pass) (any, error) {
		if forTest := markIfBuiltForTest(pass); part == dependency || part == standIn && forTest {
			return nil, nil
		}
		adapted := *pass
		adapted.Report = func(diagnostic analysis.Diagnostic) { report(pass, diagnostic, fixing) }
		return analyzer.Run(&adapted)
	}
	unitchecker.Main(&wrapper)
}

func report(pass *analysis.Pass, diagnostic analysis.Diagnostic, fixing bool) {
	if fixing && (len(diagnostic.SuggestedFixes) == 0 || len(diagnostic.SuggestedFixes[0].TextEdits) == 0) {
		// Under -fix, go vet passes on standard output and drops the diagnostics.
		fmt.Printf("%s: %s\n", pass.Fset.Position(diagnostic.Pos), diagnostic.Message)
		return
	}
	// go vet would print each as a line of its own, and asks for JSON whether or not its user did.
	diagnostic.Related = nil
	pass.Report(diagnostic)
}
