package rewrite

import (
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/report"
)

func replace(text, old, replacement string) report.Edit {
	start := strings.Index(text, old)
	return report.Edit{Start: start, End: start + len(old), NewText: replacement}
}

func TestApplyFormatsAndKeepsTheEncoding(t *testing.T) {
	const (
		before = "package p\n\nconst s = `é\nb`\n\nfunc f() {\n\tg()\n}\n"
		after  = "package p\n\nconst s = `é\nb`\n\nfunc f() {\n\tfor range 3 {\n\t\tg()\n\t}\n}\n"
	)
	for _, encoding := range clitest.Encodings {
		text := encoding.Save(before)
		loop := strings.ReplaceAll("for range 3{\ng()\n}", "\n", encoding.LineEnding)
		got, err := Apply(text, []report.Edit{replace(text, "g()", loop)})
		clitest.Equal(t, err, nil)
		clitest.Equal(t, got, encoding.Save(after))
	}
}

func TestApplyKeepsMixedLineEndings(t *testing.T) {
	const text = "package p\r\n\nvar a = 1\r\nvar b = 2\r\nvar c = 3\n\r\nvar d = 4"
	got, err := Apply(text, []report.Edit{replace(text, "2", "5")})
	clitest.Equal(t, err, nil)
	clitest.Equal(t, got, "package p\r\n\nvar a = 1\r\nvar b = 5\r\nvar c = 3\n\r\nvar d = 4\r\n")
}

func TestApplyRejectsFaultyEdits(t *testing.T) {
	for name, edits := range map[string][]report.Edit{
		"overlap":      {{Start: 0, End: 5}, {Start: 3, End: 7}},
		"out of range": {{Start: 5, End: 50}},
		"syntax":       {{Start: 10, End: 10, NewText: "func {"}},
	} {
		if got, err := Apply("package p\n", edits); err == nil {
			t.Errorf("%s: got %q and no error", name, got)
		}
	}
}

func TestSuggestIsSmall(t *testing.T) {
	const text = "package p\n\nvar a = 1\nvar b = 2\nvar c = 3\n"
	for _, test := range []struct {
		name, old, replacement, lines string
		first, last                   int
	}{
		{"change", "2", "7", "var b = 7", 4, 4},
		{"deletion", "var b = 2\n", "", "", 4, 4},
		{"insertion", "var b", "var x = 0\nvar b", "var x = 0\nvar b = 2", 4, 4},
		{"insertion at the end", "3\n", "3\nvar d = 4\n", "var c = 3\nvar d = 4", 5, 5},
		{"lone blank line", "var b = 2", "", "\nvar c = 3", 4, 5},
	} {
		got, err := Suggest(text, []report.Edit{replace(text, test.old, test.replacement)})
		if err != nil || got.FirstLine != test.first || got.LastLine != test.last || got.Lines() != test.lines {
			t.Errorf("%s: got %+v, %v", test.name, got, err)
		}
	}
}

func TestSuggestionsAndDiffsEqualApply(t *testing.T) {
	random := rand.New(rand.NewSource(1))
	declarations := func(limit int) (text string) {
		for range random.Intn(limit) {
			text += []string{"\n", "var _ = 0\n", fmt.Sprintf("var _ = \"é%d\"\n", random.Intn(3))}[random.Intn(3)]
		}
		return text
	}
	for round := range 300 {
		encoding := clitest.Encodings[round%len(clitest.Encodings)]
		text := encoding.Save("package p\n\n")
		encoding.Prefix = ""
		var edits []report.Edit
		for range 1 + random.Intn(3) {
			text += encoding.Save(declarations(9))
			old := encoding.Save(declarations(3))
			edits = append(edits, report.Edit{Start: len(text), End: len(text) + len(old), NewText: encoding.Save(declarations(3))})
			text += old
		}
		want, err := Apply(text, edits)
		clitest.Equal(t, err, nil)
		suggestion, err := Suggest(text, edits)
		clitest.Equal(t, err, nil)
		clitest.Equal(t, text[:suggestion.Start]+suggestion.NewText+text[suggestion.End:], want)
		lines := slices.Collect(strings.Lines(text))
		clitest.Equal(t, strings.Join(lines[suggestion.FirstLine-1:suggestion.LastLine], ""), text[suggestion.Start:suggestion.End])

		if round < 20 && want != text {
			name := []string{"a.go", "my file, é.go", "a\nb\".go"}[round/3%3]
			dir := clitest.Tree(t, map[string]string{name: text, "patch": Diff(name, text, want)})
			clitest.Git(t, dir, "apply", "patch")
			clitest.Equal(t, clitest.Read(t, dir, name), want)
		}
	}
}
