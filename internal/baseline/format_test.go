package baseline

import (
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/fingerprint"
	"github.com/retryvet/retryvet/internal/report"
)

// format1Findings are the findings of testdata/format1.jsonl. Users have such
// files in their repositories: never change the fixture to make a test pass.
var format1Findings = []report.Finding{
	{Rule: "unbounded", Code: "for", Range: report.Range{File: "/repo/wait.go"}},
	{Rule: "insidetx", Function: "Store.Save", Code: "tx.Commit()", Range: report.Range{File: "/repo/db/café, v2.go"}},
	{Rule: "unbounded", Code: "for", Range: report.Range{File: "/repo/wait.go"}},
}

func format1(t testing.TB) string {
	return strings.ReplaceAll(clitest.Read(t, "testdata", "format1.jsonl"), "\r\n", "\n")
}

func TestFormat1StillMatches(t *testing.T) {
	for _, encoding := range clitest.Encodings {
		entries, err := Parse(encoding.Save(format1(t)))
		matched, stale := fingerprint.Match(entries, fingerprint.Keys("/repo", format1Findings))
		if err != nil || slices.Contains(matched, false) || len(stale) > 0 {
			t.Errorf("%s: matched %v, stale %v, error %v", encoding.Name, matched, stale, err)
		}
	}
}

func TestFormatIsSorted(t *testing.T) {
	text, err := Format(fingerprint.Keys("/repo", format1Findings))
	clitest.Equal(t, err, nil)
	clitest.Equal(t, text, format1(t))
}

func TestParseNamesTheDamage(t *testing.T) {
	good := format1(t)
	for text, want := range map[string]string{
		"":                               "line 1 is not a header",
		"module example.com/shop\n":      "line 1 is not a header",
		`{"retryvet-baseline":2}`:        "upgrade retryvet",
		good[:len(good)-9]:               "line 4: unexpected end",
		good + "<<<<<<< HEAD\n":          "line 5: a merge conflict",
		good + `{"file":"a","rule":"r"}`: "line 5: an entry needs",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): %v, want %q", text, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, encoding := range clitest.Encodings {
		f.Add(encoding.Save(format1(f)))
	}
	f.Add(format1(f) + `{"file":"##[\n\ud800","rule":"r","code":"0123456789abcdef"}`)
	f.Fuzz(func(t *testing.T, text string) {
		entries, err := Parse(text)
		if err != nil {
			return
		}
		written, err := Format(entries)
		clitest.Equal(t, err, nil)
		again, err := Parse(written)
		if slices.SortFunc(entries, compare); err != nil || !slices.Equal(again, entries) {
			t.Errorf("%v was written and read back as %v, %v", entries, again, err)
		}
	})
}
