package output

import (
	"fmt"
	"io"

	"github.com/retryvet/retryvet/internal/plaintext"
	"github.com/retryvet/retryvet/internal/source"
)

func writeText(w io.Writer, r *Report) error {
	if r.Terminal {
		return writeTerminal(w, r)
	}
	for _, finding := range r.Findings {
		line := source.Place(r.Dir, finding.Range) + ": " + finding.Rule + ": " + finding.Message
		if _, err := fmt.Fprintln(w, plaintext.Line(line)); err != nil {
			return err
		}
	}
	return nil
}
