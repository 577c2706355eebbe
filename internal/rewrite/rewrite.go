// Package rewrite turns a fix's edits into new source text. -fix, -diff and the
// formats' suggestions all go through Apply, so they cannot disagree. It works on
// text alone, after the analysis; package edit makes the edits.
package rewrite

import (
	"fmt"
	"go/format"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// Apply returns text with the edits made and then formatted. Unlike gofmt it
// keeps a byte order mark and line endings.
func Apply(text string, edits []report.Edit) (string, error) {
	changes := make([]udiff.Edit, len(edits))
	for i, edit := range edits {
		changes[i] = udiff.Edit{Start: edit.Start, End: edit.End, New: edit.NewText}
	}
	edited, err := udiff.Apply(text, changes)
	if err != nil {
		return "", err
	}
	formatted, err := format.Source([]byte(strings.TrimPrefix(toLF(edited), source.BOM)))
	if err != nil {
		return "", fmt.Errorf("the result does not parse: %w", err)
	}
	result := string(formatted)
	if strings.HasPrefix(text, source.BOM) {
		result = source.BOM + result
	}
	return restoreLineEndings(text, result), nil
}

func toLF(text string) string { return strings.ReplaceAll(text, "\r\n", "\n") }

// restoreLineEndings gives the lines of changed that are also in original the
// endings that they had there, and new lines the commoner ending.
func restoreLineEndings(original, changed string) string {
	ending := "\n"
	if 2*strings.Count(original, "\r\n") > strings.Count(original, "\n") {
		ending = "\r\n"
	}
	plain := toLF(original)
	lines := slices.Collect(strings.Lines(original))
	var result strings.Builder
	offset := 0
	for _, change := range udiff.Lines(plain, changed) {
		kept := strings.Count(plain[offset:change.Start], "\n")
		dropped := len(slices.Collect(strings.Lines(plain[change.Start:change.End])))
		result.WriteString(strings.Join(lines[:kept], ""))
		result.WriteString(strings.ReplaceAll(change.New, "\n", ending))
		lines, offset = lines[kept+dropped:], change.End
	}
	return result.String() + strings.Join(lines, "")
}

// Suggestion is a fix as one replacement of whole lines, which is the only
// form that a review comment can carry.
type Suggestion struct {
	// FirstLine and LastLine count from 1, and both are replaced.
	FirstLine, LastLine int
	// Edit is the same replacement in bytes. It includes the last line's ending.
	report.Edit
	OldText string
}

// Suggest returns the smallest Suggestion that has the result of Apply. It
// replaces at least one line, and its new text is never a lone blank line,
// which a review comment cannot tell from a deletion.
func Suggest(text string, edits []report.Edit) (Suggestion, error) {
	fixed, err := Apply(text, edits)
	if err != nil {
		return Suggestion{}, err
	}
	before, after := slices.Collect(strings.Lines(text)), slices.Collect(strings.Lines(fixed))
	shorter := min(len(before), len(after))
	head, tail := 0, 0
	for head < shorter && before[head] == after[head] {
		head++
	}
	for head+tail < shorter && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	newText := func() string { return strings.Join(after[head:len(after)-tail], "") }
	for head+tail > 0 && (head+tail == len(before) || toLF(newText()) == "\n") {
		if tail > 0 {
			tail--
		} else {
			head--
		}
	}
	start, oldText := len(strings.Join(before[:head], "")), strings.Join(before[head:len(before)-tail], "")
	return Suggestion{
		FirstLine: head + 1,
		LastLine:  len(before) - tail,
		Edit:      report.Edit{Start: start, End: start + len(oldText), NewText: newText()},
		OldText:   oldText,
	}, nil
}

// Lines returns the new lines joined by LF, with no ending after the last.
func (s Suggestion) Lines() string {
	return strings.TrimSuffix(toLF(s.NewText), "\n")
}
