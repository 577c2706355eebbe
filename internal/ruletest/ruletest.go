// Package ruletest runs the analyzer on the fixtures in testdata/cases, which are
// compiled against the real libraries.
package ruletest

import (
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/retryvet/retryvet/analyzer"
)

// Module returns the folder of the fixtures' module, with its dependencies downloaded:
// analysistest will not fetch them.
func Module(t testing.TB) string {
	t.Helper()
	_, file, _, _ := runtime.Caller(0)
	dir := filepath.Join(filepath.Dir(file), "..", "..", "testdata", "cases")
	if output, err := exec.Command("go", "-C", dir, "mod", "download").CombinedOutput(); err != nil {
		t.Fatalf("downloading the fixtures' libraries: %v\n%s", err, output)
	}
	return dir
}

// Run checks the "want" comments and the golden files of the fixtures that match the patterns.
func Run(t *testing.T, config analyzer.Config, patterns ...string) {
	t.Helper()
	analysistest.RunWithSuggestedFixes(t, Module(t), analyzer.New(config), patterns...)
}

// Rule runs one rule on the fixtures in the folder of its name.
func Rule(t *testing.T, name string) {
	t.Helper()
	Run(t, analyzer.Config{Enable: []string{name}}, "./"+name+"/...")
}

// Strict runs one rule, with its policy advice, on the fixtures in strict/<name>.
func Strict(t *testing.T, name string) {
	t.Helper()
	Run(t, analyzer.Config{Enable: []string{name}, Strict: true}, "./strict/"+name+"/...")
}
