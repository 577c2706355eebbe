package ambiguous_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestFindingsAndFixes(t *testing.T) { ruletest.Rule(t, "ambiguous") }

func TestStrict(t *testing.T) { ruletest.Strict(t, "ambiguous") }
