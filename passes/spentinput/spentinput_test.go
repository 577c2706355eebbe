package spentinput_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestFindingsAndFixes(t *testing.T) { ruletest.Rule(t, "spentinput") }
