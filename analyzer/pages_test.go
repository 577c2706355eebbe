package analyzer_test

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/ruletest"
)

var update = flag.Bool("update", false, "rewrite the pages in docs/rules")

const (
	indexPage  = "README.md"
	tableStart = "| rule | severity | reports |\n|---|---|---|\n"
)

// TestRulePages compares docs/rules with the rules. Of its index, only the table of rules is generated.
func TestRulePages(t *testing.T) {
	dir := filepath.Join(clitest.Checkout(), "docs", "rules")
	pages, table := map[string]string{}, tableStart
	for _, doc := range analyzer.Rules() {
		pages[doc.Name+".md"] = doc.Page()
		table += fmt.Sprintf("| [%s](%[1]s.md) | %s | %s |\n", doc.Name, doc.Severity, doc.Summary)
	}
	before, rest, _ := strings.Cut(clitest.Read(t, dir, indexPage), tableStart)
	_, after, _ := strings.Cut("\n"+rest, "\n\n")
	pages[indexPage] = before + table + "\n" + after

	for name, page := range pages {
		if *update {
			clitest.Write(t, dir, name, page)
		} else if saved, _ := os.ReadFile(filepath.Join(dir, name)); string(saved) != page {
			t.Errorf("docs/rules/%s is stale; run: go test ./analyzer -run TestRulePages -update", name)
		}
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		if pages[entry.Name()] == "" {
			t.Errorf("docs/rules/%s belongs to no rule", entry.Name())
		}
	}
}

// TestPageExamples lays each example over the fixtures' module as a package of its own, and runs every rule.
func TestPageExamples(t *testing.T) {
	t.Parallel()
	dir := ruletest.Module(t)
	overlay, wanted := map[string][]byte{}, map[string][]string{}
	for _, doc := range analyzer.Rules() {
		for heading, rules := range map[string][]string{"Faulty": {doc.Name}, "Right": nil} {
			blocks := goBlocks(doc.Text, heading)
			if len(blocks) == 0 {
				t.Errorf("the page of %s has no Go code under %q", doc.Name, heading)
			}
			for i, block := range blocks {
				file := filepath.Join(dir, "pages", doc.Name, fmt.Sprint(strings.ToLower(heading), i), "example.go")
				overlay[file], wanted[file] = []byte(block), rules
			}
		}
	}
	result := analyze(t, analyzer.Config{}, dir, overlay, "./pages/...")
	mustBeWhole(t, result)
	for file, want := range wanted {
		var rules, messages []string
		for _, finding := range result.Findings {
			if finding.Range.File == file {
				rules, messages = append(rules, finding.Rule), append(messages, finding.Rule+": "+finding.Message)
			}
		}
		if !slices.Equal(slices.Compact(rules), want) {
			t.Errorf("%s: got %q, want findings of %q", strings.TrimPrefix(filepath.Dir(file), dir), messages, want)
		}
	}
}

// goBlocks returns the fenced Go code in one section of a page.
func goBlocks(page, heading string) []string {
	_, section, _ := strings.Cut("\n"+page, "\n## "+heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	blocks := strings.Split(section, "```go\n")[1:]
	for i, block := range blocks {
		blocks[i], _, _ = strings.Cut(block, "```")
	}
	return blocks
}
