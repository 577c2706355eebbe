package ignoredcancel_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestRule(t *testing.T) { ruletest.Rule(t, "ignoredcancel") }
