package rule

import (
	"strings"

	"github.com/retryvet/retryvet/internal/report"
)

// Doc describes a rule to its users.
type Doc struct {
	Name     string
	Severity report.Severity
	// Summary is one sentence on what the rule reports.
	Summary string
	// Text is the rest of the rule's page, in Markdown.
	Text string
}

// Page returns the rule's manual page, which -explain prints and docs/rules holds.
func (d Doc) Page() string {
	return "# " + d.Name + "\n\n" + d.Summary + " Severity: " + string(d.Severity) + ".\n\n" + strings.TrimSpace(d.Text) + "\n"
}
