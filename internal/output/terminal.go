package output

import (
	"fmt"
	"io"
	"strings"

	"github.com/fatih/color"
	"github.com/rivo/uniseg"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/report"
	"github.com/retryvet/retryvet/internal/source"
)

// terminal builds the text format for a person to read.
type terminal struct {
	*Report
	text strings.Builder
}

func writeTerminal(w io.Writer, r *Report) error {
	t := &terminal{Report: r}
	for _, finding := range r.Findings {
		if err := t.finding(finding); err != nil {
			return err
		}
	}
	t.count()
	_, err := io.WriteString(w, t.text.String())
	return err
}

func (t *terminal) finding(finding Finding) error {
	tint := color.FgYellow
	if finding.Severity == report.Error {
		tint = color.FgRed
	}
	fmt.Fprintf(&t.text, "%s: %s: %s\n",
		t.paint(source.Place(t.Dir, finding.Range), color.Bold), t.paint(finding.Rule, tint), plaintext.Line(finding.Message))
	if err := t.excerpt(finding.Range, "^", tint); err != nil {
		return err
	}
	for _, related := range finding.Related {
		fmt.Fprintf(&t.text, "  %s: %s\n", t.paint(source.Place(t.Dir, related.Range), color.FgCyan), plaintext.Line(related.Message))
		if err := t.excerpt(related.Range, "-", color.FgCyan); err != nil {
			return err
		}
	}
	label := "fix:"
	if len(finding.Fix.Edits) > 0 {
		label = "fix (with -fix):"
	}
	if finding.Fix.Message != "" {
		fmt.Fprintf(&t.text, "  %s %s\n", t.paint(label, color.FgGreen), plaintext.Line(finding.Fix.Message))
	}
	t.text.WriteByte('\n')
	return nil
}

// excerpt shows the first line of a range, with marks under the range.
func (t *terminal) excerpt(at report.Range, mark string, tint color.Attribute) error {
	file, err := t.Files.Read(at.File)
	if err != nil {
		return err
	}
	line := shown(file.Line(at.Start.Line))
	start, end := uniseg.StringWidth(shown(file.Before(at.Start))), uniseg.StringWidth(line)
	if at.End.Line == at.Start.Line {
		end = uniseg.StringWidth(shown(file.Before(at.End)))
	}
	fmt.Fprintf(&t.text, "%6d | %s\n%6s | %s%s\n",
		at.Start.Line, line, "", strings.Repeat(" ", start), t.paint(strings.Repeat(mark, max(end-start, 1)), tint))
	return nil
}

func shown(code string) string {
	return plaintext.Line(strings.ReplaceAll(code, "\t", "    "))
}

func (t *terminal) count() {
	var errors, fixable int
	for _, finding := range t.Findings {
		if finding.Severity == report.Error {
			errors++
		}
		if len(finding.Fix.Edits) > 0 {
			fixable++
		}
	}
	count := "No findings"
	if total := len(t.Findings); total > 0 {
		count = fmt.Sprintf("%s (%s, %s)",
			plaintext.Count(total, "finding"), plaintext.Count(errors, "error"), plaintext.Count(total-errors, "warning"))
	}
	if fixable > 0 {
		count += fmt.Sprintf("; -fix has edits for %d", fixable)
	}
	if len(t.Skipped) > 0 {
		count += fmt.Sprintf("; %d skipped", len(t.Skipped))
	}
	fmt.Fprintln(&t.text, t.paint(count+".", color.Bold))
}

func (t *terminal) paint(text string, attribute color.Attribute) string {
	text = plaintext.Line(text)
	if !t.Color {
		return text
	}
	brush := color.New(attribute)
	brush.EnableColor()
	return brush.Sprint(text)
}
