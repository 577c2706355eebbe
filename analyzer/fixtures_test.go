package analyzer_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"
	"golang.org/x/tools/go/analysis/checker"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/inventory"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/ruletest"
)

// fullyListed are the fixtures in which every site must have a "site:" comment.
var fullyListed = []string{"cases/model/sites", "cases/model/lookalikes"}

// TestFixtures runs every rule. Findings must match the "want" comments, and sites the "site:" comments.
func TestFixtures(t *testing.T) {
	t.Parallel()
	for _, result := range analysistest.Run(t, ruletest.Module(t), analyzer.New(analyzer.Config{}), "./model/...", "./quiet/...", "./directives/...") {
		if result.Action.Err == nil {
			checkSites(t, result.Action)
		}
	}
}

func checkSites(t *testing.T, action *checker.Action) {
	t.Helper()
	wanted := siteComments(action)
	for _, site := range action.Result.(*report.Result).Sites {
		place := fmt.Sprintf("%s:%d", site.Range.File, site.Range.Start.Line)
		parts, described := wanted[place]
		delete(wanted, place)
		listed := listing(t, site)
		if !described && slices.Contains(fullyListed, action.Package.PkgPath) {
			t.Errorf("%s: unexpected site %q", place, listed)
		}
		for _, part := range parts {
			if !slices.Contains(listed, part) {
				t.Errorf("%s: no %q in %q", place, part, listed)
			}
		}
	}
	for place, parts := range wanted {
		t.Errorf("%s: no site, want %q", place, parts)
	}
}

// siteComments returns the parts of each "// site: a; b" comment, by file and line.
func siteComments(action *checker.Action) map[string][]string {
	comments := map[string][]string{}
	for _, file := range action.Package.Syntax {
		for _, group := range file.Comments {
			for _, comment := range group.List {
				if text, ok := strings.CutPrefix(comment.Text, "// site: "); ok {
					text, _, _ = strings.Cut(text, " // ")
					at := action.Package.Fset.Position(comment.Pos())
					comments[fmt.Sprintf("%s:%d", at.Filename, at.Line)] = strings.Split(text, "; ")
				}
			}
		}
	}
	return comments
}

// listing returns the parts of a site's line in -list, without its place and function.
func listing(t *testing.T, site report.Site) []string {
	t.Helper()
	site.Function = ""
	var line strings.Builder
	if err := inventory.WriteText(&line, "", []report.Site{site}); err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(strings.TrimSpace(line.String()), ": ")
	return strings.Split(text, "; ")
}
