package inventory

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/retryvet/retryvet/internal/clitest"
	"github.com/retryvet/retryvet/internal/report"
)

var sites = []report.Site{
	{
		Range:    report.Range{File: "/repo/a.go", Start: report.Position{Line: 3, Column: 2}},
		Function: "Store.Save", Form: "helper", Driver: "db.InTx", Transaction: "owns", Errors: []string{"40001", "40P01"},
		Attempts: 3, TotalAttempts: 9, FirstPause: 50 * time.Millisecond, LongestPause: time.Second, TotalWait: 90 * time.Second,
		Jitter: true, Cancellable: true,
	},
	{
		Range: report.Range{File: "/other/b\n.go", Start: report.Position{Line: 7, Column: 1}},
		Form:  "for", Transaction: "none", Attempts: report.Unlimited, TotalAttempts: report.Unlimited,
		FirstPause: report.Unknown, LongestPause: report.Unknown, TotalWait: report.Unknown,
	},
}

func TestText(t *testing.T) {
	var text strings.Builder
	clitest.Equal(t, WriteText(&text, "/repo", sites), nil)
	clitest.Equal(t, text.String(), "a.go:3:2: helper db.InTx in Store.Save; transaction: owns; errors: 40001, 40P01; "+
		"attempts: 3 (9 with nested retries); pause: 50ms to 1s with jitter; total wait: 1m30s; cancellable\n"+
		`/other/b\n.go:7:1: for; transaction: none; errors: unknown; `+
		"attempts: unlimited; pause: unknown; total wait: unknown; not cancellable\n")
}

func TestJSON(t *testing.T) {
	var indented, compact bytes.Buffer
	clitest.Equal(t, WriteJSON(&indented, "/repo", sites), nil)
	clitest.Equal(t, json.Compact(&compact, indented.Bytes()), nil)
	clitest.Contains(t, compact.String(),
		`{"version":1,"sites":[{"file":"a.go","line":3,"column":2,"function":"Store.Save","form":"helper","driver":"db.InTx"`,
		`"attempts":3,"total_attempts":9,"first_pause_seconds":0.05,"longest_pause_seconds":1,"total_wait_seconds":90,"jitter":true`,
		`"errors":["unknown"],"attempts":"unlimited","total_attempts":"unlimited","first_pause_seconds":"unknown"`)
}
