package carryover_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Rule(t, "carryover") }

func TestStrict(t *testing.T) { ruletest.Strict(t, "carryover") }
