package analyzer

import (
	"fmt"
	"slices"
	"strings"

	"github.com/retryvet/retryvet/internal/rule"
	"github.com/retryvet/retryvet/passes/ambiguous"
	"github.com/retryvet/retryvet/passes/attemptleak"
	"github.com/retryvet/retryvet/passes/backoff"
	"github.com/retryvet/retryvet/passes/budget"
	"github.com/retryvet/retryvet/passes/carryover"
	"github.com/retryvet/retryvet/passes/deadretry"
	"github.com/retryvet/retryvet/passes/dedupegap"
	"github.com/retryvet/retryvet/passes/freshkey"
	"github.com/retryvet/retryvet/passes/ignoredcancel"
	"github.com/retryvet/retryvet/passes/insidetx"
	"github.com/retryvet/retryvet/passes/losterror"
	"github.com/retryvet/retryvet/passes/permanenterr"
	"github.com/retryvet/retryvet/passes/sideeffect"
	"github.com/retryvet/retryvet/passes/spentinput"
	"github.com/retryvet/retryvet/passes/staleread"
	"github.com/retryvet/retryvet/passes/unbounded"
)

// all lists the rules in the order in which they claim a cause.
var all = []*rule.Rule{
	insidetx.Rule,
	staleread.Rule,
	sideeffect.Rule,
	unbounded.Rule,
	permanenterr.Rule,
	carryover.Rule,
	spentinput.Rule,
	ambiguous.Rule,
	freshkey.Rule,
	dedupegap.Rule,
	backoff.Rule,
	budget.Rule,
	attemptleak.Rule,
	losterror.Rule,
	ignoredcancel.Rule,
	deadretry.Rule,
}

// supersedes lists, for a rule, those whose findings on the same site would only be symptoms of its own.
var supersedes = map[*rule.Rule][]*rule.Rule{
	insidetx.Rule:   {staleread.Rule, permanenterr.Rule, ambiguous.Rule, backoff.Rule},
	sideeffect.Rule: {ambiguous.Rule},
	unbounded.Rule:  {ignoredcancel.Rule, budget.Rule},
}

// Rules describes every rule.
func Rules() []rule.Doc {
	docs := make([]rule.Doc, len(all))
	for i, r := range all {
		docs[i] = r.Doc
	}
	return docs
}

// Explain describes one rule.
func Explain(name string) (rule.Doc, error) {
	var names []string
	for _, r := range all {
		if r.Name == name {
			return r.Doc, nil
		}
		names = append(names, r.Name)
	}
	return rule.Doc{}, fmt.Errorf("unknown rule %q; the rules are %s", name, strings.Join(names, ", "))
}

// Runs reports whether findings of the named rule can come out under these settings.
func (c *Config) Runs(name string) bool {
	return name == directiveRule.Name || (len(c.Enable) == 0 || slices.Contains(c.Enable, name)) && !slices.Contains(c.Disable, name)
}

func (c *Config) rules() []*rule.Rule {
	return slices.DeleteFunc(slices.Clone(all), func(r *rule.Rule) bool { return !c.Runs(r.Name) })
}
