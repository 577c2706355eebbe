package output

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/internal/source"
)

const (
	// Before bad() lie 18 bytes, 14 UTF-16 units and 13 code points.
	code     = "package p\n\nfunc f() {\n\tprint(\"世😀\", bad())\n}\n"
	fileName = "a b,c:é%.go"
)

// sample returns a report on a module in a subfolder of its repository.
func sample(t *testing.T, encoding clitest.Encoding) *Report {
	text := encoding.Save(code)
	root := clitest.Tree(t, map[string]string{"svc/" + fileName: text})
	find := func(word string) report.Range {
		position := func(offset int) report.Position {
			return report.Position{
				Offset: offset, Line: 1 + strings.Count(text[:offset], "\n"), Column: offset - strings.LastIndex(text[:offset], "\n"),
			}
		}
		start := strings.Index(text, word)
		return report.Range{File: filepath.Join(root, "svc", fileName), Start: position(start), End: position(start + len(word))}
	}
	at := find("bad()")
	return &Report{
		Root: root, Dir: filepath.Join(root, "svc"), Files: source.NewFiles(nil), Version: "v1",
		Rules: []rule.Doc{{Name: "insidetx", Severity: report.Error, Summary: "A summary.", Text: "A page."}},
		Findings: []Finding{{Fingerprint: "abc", Finding: report.Finding{
			Rule: "insidetx", Severity: report.Error, Range: at, Function: "f", Message: "it fails",
			Related: []report.Related{{Range: find("package"), Message: "begun here"}},
			Fix:     report.Fix{Message: "call good", Edits: []report.Edit{{Start: at.Start.Offset, End: at.End.Offset, NewText: "good( )"}}},
		}}},
	}
}

func written(t *testing.T, format string, r *Report) string {
	t.Helper()
	var text strings.Builder
	if err := Write(&text, format, r); err != nil {
		t.Fatal(err)
	}
	return text.String()
}

// expectJSON checks values of a document by their dotted paths.
func expectJSON(t *testing.T, document string, want map[string]any) {
	t.Helper()
	var root any
	if err := json.Unmarshal([]byte(document), &root); err != nil {
		t.Fatal(err)
	}
	for path, value := range want {
		node := root
		for step := range strings.SplitSeq(path, ".") {
			if index, err := strconv.Atoi(step); err == nil {
				node = node.([]any)[index]
			} else {
				node = node.(map[string]any)[step]
			}
		}
		if fmt.Sprint(node) != fmt.Sprint(value) {
			t.Errorf("%s is %#v, want %#v", path, node, value)
		}
	}
}

func TestFormatsInEveryEncoding(t *testing.T) {
	const fixedLine = "\tprint(\"世😀\", good())"
	for _, encoding := range clitest.Encodings {
		t.Run(encoding.Name, func(t *testing.T) {
			r := sample(t, encoding)
			text := encoding.Save(code)

			clitest.Equal(t, written(t, "text", r), fileName+":4:19: insidetx: it fails\n")
			clitest.Equal(t, written(t, "github", r),
				"::error file=svc/a b%2Cc%3Aé%25.go,line=4,endLine=4,col=14,endColumn=19,title=retryvet%3A insidetx::"+
					"it fails%0AFix: call good%0AHelp: retryvet -explain insidetx%0A"+
					fmt.Sprintf("svc/a b,c:é%%25.go:1:%d: begun here\n", 1+len(encoding.Prefix)))
			expectJSON(t, written(t, "json", r), map[string]any{
				"findings.0.file":              "svc/" + fileName,
				"findings.0.start.column":      19,
				"findings.0.help":              "A summary.",
				"findings.0.fingerprint":       "abc",
				"findings.0.related.0.message": "begun here",
				"findings.0.fix.edit.start":    strings.Index(text, "\tprint"),
				"findings.0.fix.edit.end":      strings.Index(text, "}"),
				"findings.0.fix.edit.new_text": fixedLine + encoding.LineEnding,
			})
			expectJSON(t, written(t, "gitlab", r), map[string]any{
				"0.description": "insidetx: it fails", "0.check_name": "insidetx", "0.fingerprint": "abc", "0.severity": "critical",
				"0.location.path": "svc/" + fileName, "0.location.lines.begin": 4, "0.other_locations.0.lines.begin": 1,
			})
			expectJSON(t, written(t, "rdjsonl", r), map[string]any{
				"severity": "ERROR", "code.value": "insidetx", "location.path": fileName, "location.range.start.column": 19,
				"suggestions.0.range": "map[end:map[line:4] start:map[line:4]]", "suggestions.0.text": fixedLine,
			})
			const (
				result      = "runs.0.results.0."
				replacement = result + "fixes.0.artifactChanges.0.replacements.0."
			)
			expectJSON(t, written(t, "sarif", r), map[string]any{
				result + "message.text": "it fails\nFix: call good\nHelp: retryvet -explain insidetx\n[begun here](1)",
				result + "locations.0.physicalLocation.artifactLocation.uri": "svc/a%20b,c%3A%C3%A9%25.go",
				result + "locations.0.physicalLocation.region":               "map[endColumn:20 endLine:4 startColumn:15 startLine:4]",
				result + "relatedLocations.0.physicalLocation.region":        "map[endColumn:8 endLine:1 startColumn:1 startLine:1]",
				replacement + "deletedRegion":                                "map[endColumn:1 endLine:5 startColumn:1 startLine:4]",
				replacement + "insertedContent.text":                         fixedLine + encoding.LineEnding,
			})
		})
	}
}

func TestTerminal(t *testing.T) {
	r := sample(t, clitest.Encodings[1])
	r.Terminal = true
	clitest.Equal(t, written(t, "text", r), fileName+`:4:19: insidetx: it fails
     4 |     print("世😀", bad())
       |                   ^^^^^
  `+fileName+`:1:1: begun here
     1 | package p
       | -------
  fix (with -fix): call good

1 finding (1 error, 0 warnings); -fix has edits for 1.
`)
	r.Color = true
	clitest.Contains(t, written(t, "text", r), "\x1b[31m^^^^^\x1b[0m")
}

func TestUsersTextStaysText(t *testing.T) {
	const text = "x\n::warning::a ##[error]b \x1b[2J [c](1) {0} @team"
	r := sample(t, clitest.Encodings[0])
	finding := &r.Findings[0]
	finding.Message, finding.Fix.Message, finding.Related[0].Message = text, text, text
	for _, r.Terminal = range []bool{false, true} {
		for _, format := range Formats() {
			for _, live := range []string{"\n::warning", "##[", "\x1b"} {
				if got := written(t, format, r); strings.Contains(got, live) {
					t.Errorf("%s holds %q:\n%s", format, live, got)
				}
			}
		}
	}
	clitest.Equal(t, strings.Count(written(t, "sarif", r), `\\[c\\](1) {{0}}`), 5)
	clitest.Equal(t, strings.Count(written(t, "rdjsonl", r), "`[c](1)` `{0}` `@team`"), 3)
}

func TestNoFindings(t *testing.T) {
	for _, format := range []string{"text", "rdjsonl", "github"} {
		clitest.Equal(t, written(t, format, &Report{}), "")
	}
	clitest.Equal(t, written(t, "gitlab", &Report{}), "[]\n")
	clitest.Equal(t, written(t, "text", &Report{Terminal: true}), "No findings.\n")
	skipped := &Report{Skipped: []report.Skip{{What: "p", Reason: "broken"}}}
	expectJSON(t, written(t, "json", skipped), map[string]any{"findings": "[]", "skipped.0.what": "p"})
	expectJSON(t, written(t, "sarif", skipped), map[string]any{"runs.0.results": "[]", "runs.0.invocations.0.executionSuccessful": false})
}

func TestGitHubOmitsColumnsOnSeveralLines(t *testing.T) {
	r := sample(t, clitest.Encodings[0])
	r.Findings[0].Range.End = report.Position{Line: 5, Column: 2}
	clitest.Contains(t, written(t, "github", r), ",line=4,endLine=5,title=")
}

func TestUnusableEditsLeaveTheFinding(t *testing.T) {
	for _, newText := range []string{"good(", `"` + strings.Repeat("x", bufio.MaxScanTokenSize) + `"`} {
		r := sample(t, clitest.Encodings[0])
		r.Findings[0].Fix.Edits[0].NewText = newText
		expectJSON(t, written(t, "rdjsonl", r), map[string]any{"code.value": "insidetx", "suggestions": nil})
	}
}

func TestNoSuggestionForAChangedFile(t *testing.T) {
	r := sample(t, clitest.Encodings[0])
	r.Files = source.NewFiles(map[string][32]byte{r.Findings[0].Range.File: {1}})
	if err := Write(io.Discard, "rdjsonl", r); !errors.Is(err, source.ErrChanged) {
		t.Errorf("got %v", err)
	}
}
