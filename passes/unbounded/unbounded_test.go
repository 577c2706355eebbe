package unbounded_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestFindingsAndFixes(t *testing.T) { ruletest.Rule(t, "unbounded") }

func TestStrict(t *testing.T) { ruletest.Strict(t, "unbounded") }
