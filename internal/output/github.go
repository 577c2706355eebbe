package output

import (
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/source"
)

// The escapes of GitHub's workflow commands.
var (
	githubMessage  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	githubProperty = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

func writeGitHub(w io.Writer, r *Report) error {
	for _, finding := range r.Findings {
		at := finding.Range
		place := fmt.Sprintf("file=%s,line=%d,endLine=%d",
			githubProperty.Replace(source.Relative(r.Root, at.File)), at.Start.Line, at.End.Line)
		// GitHub rejects columns on a range of several lines.
		if at.Start.Line == at.End.Line {
			start, end, err := r.columns(at, utf8.RuneCountInString)
			if err != nil {
				return err
			}
			place += fmt.Sprintf(",col=%d,endColumn=%d", start, end)
		}
		lines := r.paragraphs(finding, plaintext.Line)
		for _, related := range finding.Related {
			lines = append(lines, plaintext.Line(source.Place(r.Root, related.Range)+": "+related.Message))
		}
		_, err := fmt.Fprintf(w, "::%s %s,title=%s::%s\n", finding.Severity, place,
			githubProperty.Replace(toolName+": "+finding.Rule), githubMessage.Replace(strings.Join(lines, "\n")))
		if err != nil {
			return err
		}
	}
	return nil
}
