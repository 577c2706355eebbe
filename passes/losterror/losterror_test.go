package losterror_test

import (
	"testing"

	"github.com/retryvet/retryvet/internal/ruletest"
)

func TestFindingsAndFixes(t *testing.T) { ruletest.Rule(t, "losterror") }

func TestStrict(t *testing.T) { ruletest.Strict(t, "losterror") }
