package analyzer_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/clitest"
)

// The README quotes this finding.
func TestTransferExample(t *testing.T) {
	t.Parallel()
	result := analyze(t, analyzer.Config{}, filepath.Join(clitest.Checkout(), "examples", "transfer"), nil, "./...")
	mustBeWhole(t, result)
	if len(result.Findings) != 1 {
		t.Fatalf("got %+v, want one finding", result.Findings)
	}
	f := result.Findings[0]
	clitest.Equal(t, fmt.Sprintf("%s:%d:%d: %s: %s", filepath.Base(f.Range.File), f.Range.Start.Line, f.Range.Start.Column, f.Rule, f.Message),
		"transfer.go:25:2: insidetx: the loop repeats tx.Exec on a transaction begun outside it, which the failure may have aborted; retry the whole transaction, from Begin to Commit")
}
