package review_test

import (
	"encoding/json"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
	"github.com/xeipuuv/gojsonschema"

	"github.com/retryvet/retryvet/internal/clitest"
)

func TestSARIF(t *testing.T) {
	retryvet := clitest.Retryvet(t)
	for _, encoding := range clitest.Encodings {
		t.Run(encoding.Name, func(t *testing.T) {
			text := encoding.Save(clitest.Unbounded)
			root, base := pullRequest(t, awkwardName, text)
			dir := filepath.Join(root, "svc")
			run := validRun(t, clitest.Run(t, dir, retryvet, "-format=sarif", "-new-from-rev="+base).Expect(t, 1).Stdout)
			if len(run.Results) != 1 || len(run.Results[0].Fixes) != 1 {
				t.Fatalf("want one result with a fix, got %+v", run.Results)
			}

			location := run.Results[0].Locations[0].PhysicalLocation
			uri, err := url.Parse(*location.ArtifactLocation.URI)
			if err != nil {
				t.Fatal(err)
			}
			clitest.Equal(t, uri.Path, "svc/"+awkwardName)
			clitest.Equal(t, offset(text, *location.Region.StartLine, *location.Region.StartColumn), strings.Index(text, "for {"))

			replacement := run.Results[0].Fixes[0].ArtifactChanges[0].Replacements[0]
			deleted := replacement.DeletedRegion
			start, end := offset(text, *deleted.StartLine, *deleted.StartColumn), offset(text, *deleted.EndLine, *deleted.EndColumn)
			clitest.Equal(t, text[:start]+*replacement.InsertedContent.Text+text[end:], clitest.Fixed(t, retryvet, text))
		})
	}

	t.Run("another rule", func(t *testing.T) {
		dir := clitest.Tree(t, clitest.AcrossPackages())
		run := validRun(t, clitest.Run(t, dir, retryvet, "-format=sarif").Expect(t, 1).Stdout)
		clitest.Equal(t, *run.Results[0].RuleID, "insidetx")
	})

	t.Run("skipped package", func(t *testing.T) {
		dir := clitest.Tree(t, map[string]string{"go.mod": clitest.GoMod, "a.go": "package shop\n\nvar _ = undeclared\n"})
		run := validRun(t, clitest.Run(t, dir, retryvet, "-format=sarif").Expect(t, 2).Stdout)
		clitest.Contains(t, *run.Invocations[0].ToolExecutionNotifications[0].Message.Text, "undeclared")
	})
}

// validRun checks a report against the SARIF 2.1.0 schema and returns its run.
func validRun(t *testing.T, document string) *sarif.Run {
	t.Helper()
	// The library's own Validate would check its re-encoding, not our bytes.
	dir := clitest.Run(t, ".", "go", "list", "-f", "{{.Dir}}", reflect.TypeFor[sarif.Report]().PkgPath()).Expect(t, 0).Stdout
	schema := strings.Split(clitest.Read(t, strings.TrimSpace(dir), "schema.go"), "`")[1]
	verdict, err := gojsonschema.Validate(gojsonschema.NewStringLoader(schema), gojsonschema.NewStringLoader(document))
	if err != nil {
		t.Fatal(err)
	}
	if !verdict.Valid() {
		t.Fatalf("%v\n%s", verdict.Errors(), document)
	}
	report := new(sarif.Report)
	if err := json.Unmarshal([]byte(document), report); err != nil {
		t.Fatal(err)
	}
	return report.Runs[0]
}

// offset returns the byte offset of a line and a column in UTF-16 units.
func offset(text string, line, column int) int {
	lines := slices.Collect(strings.Lines(text + "\n"))
	units := utf16.Encode([]rune(lines[line-1]))
	return len(strings.Join(lines[:line-1], "")) + len(string(utf16.Decode(units[:column-1])))
}
