package analyzer

import (
	"flag"
	"fmt"
	"slices"
	"strings"
	"time"
)

// Config holds every setting. Flags fill it under the command and go vet, and
// the plugin's settings under golangci-lint. The zero value is the default.
type Config struct {
	// Enable lists the only rules to run; empty means all of them.
	Enable []string `json:"enable"`
	// Disable lists rules to leave out.
	Disable []string `json:"disable"`
	// Strict adds policy advice.
	Strict bool `json:"strict"`
	// MaxWait is the longest that a retry may wait in all, as in "30s".
	MaxWait string `json:"max-wait"`
	// Tests and Generated allow findings in those files.
	Tests     bool `json:"tests"`
	Generated bool `json:"generated"`
	// Retries, Idempotent and Effect stand for the directives of those names on
	// functions that cannot be annotated, written "import/path.Func" or
	// "import/path.Type.Method".
	Retries    []string `json:"retries"`
	Idempotent []string `json:"idempotent"`
	Effect     []string `json:"effect"`
	// OmitRelated leaves related places out of diagnostics, for drivers that
	// would print each as a finding of its own.
	OmitRelated bool `json:"-"`
}

// RegisterFlags binds the settings to flags.
func (c *Config) RegisterFlags(flags *flag.FlagSet) {
	flags.Var((*list)(&c.Enable), "enable", "run only these `rules` (comma-separated)")
	flags.Var((*list)(&c.Disable), "disable", "leave out these `rules` (comma-separated)")
	flags.BoolVar(&c.Strict, "strict", c.Strict, "add policy advice")
	flags.StringVar(&c.MaxWait, "max-wait", c.MaxWait, "report retries that can wait longer than this `duration` in all")
	flags.BoolVar(&c.Tests, "tests", c.Tests, "report findings in test files too")
	flags.BoolVar(&c.Generated, "generated", c.Generated, "report findings in generated files too")
	flags.Var((*list)(&c.Retries), "retries", "`functions` that may re-run their callback (import/path.Func or import/path.Type.Method)")
	flags.Var((*list)(&c.Idempotent), "idempotent", "`functions` that are safe to repeat")
	flags.Var((*list)(&c.Effect), "effect", "`functions` with an effect that no rollback undoes")
}

// Validate returns an error that names the first wrong setting.
func (c *Config) Validate() error {
	for _, name := range slices.Concat(c.Enable, c.Disable) {
		if _, err := Explain(name); err != nil {
			return err
		}
	}
	for _, name := range slices.Concat(c.Retries, c.Idempotent, c.Effect) {
		last := name[strings.LastIndex(name, "/")+1:]
		if !strings.Contains(strings.Trim(last, "."), ".") || strings.ContainsAny(name, "()* ") {
			return fmt.Errorf("%q is not a function name; write import/path.Func or import/path.Type.Method", name)
		}
	}
	_, err := c.maxWait()
	return err
}

func (c *Config) maxWait() (time.Duration, error) {
	if c.MaxWait == "" {
		return 0, nil
	}
	limit, err := time.ParseDuration(c.MaxWait)
	if err != nil || limit <= 0 {
		return 0, fmt.Errorf("max-wait %q is not a positive duration such as 30s", c.MaxWait)
	}
	return limit, nil
}

// list is a flag of comma-separated words that may be given more than once.
type list []string

func (l *list) String() string { return strings.Join(*l, ",") }

func (l *list) Set(text string) error {
	for word := range strings.SplitSeq(text, ",") {
		if word = strings.TrimSpace(word); word != "" {
			*l = append(*l, word)
		}
	}
	return nil
}
