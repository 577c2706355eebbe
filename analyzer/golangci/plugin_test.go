package golangci

import (
	"strings"
	"testing"

	"github.com/golangci/plugin-module-register/register"

	"github.com/retryvet/retryvet/internal/clitest"
)

func TestSettingsReachTheAnalyzer(t *testing.T) {
	create, err := register.GetPlugin("retryvet")
	if err != nil {
		t.Fatal(err)
	}
	linter, err := create(map[string]any{"disable": []any{"unbounded"}, "max-wait": "30s"})
	if err != nil {
		t.Fatal(err)
	}
	analyzers, err := linter.BuildAnalyzers()
	if err != nil || len(analyzers) != 1 {
		t.Fatalf("got %v, %v", analyzers, err)
	}
	clitest.Equal(t, analyzers[0].Flags.Lookup("disable").Value.String(), "unbounded")
	clitest.Equal(t, analyzers[0].Flags.Lookup("max-wait").Value.String(), "30s")
	clitest.Equal(t, linter.(plugin).config.OmitRelated, true)
}

func TestSettingsAreOptional(t *testing.T) {
	_, err := New(nil)
	clitest.Equal(t, err, nil)
}

func TestWrongSettingsAreNamed(t *testing.T) {
	for want, settings := range map[string]map[string]any{
		`unknown setting "strikt"; the settings are enable, disable, strict`: {"strikt": true},
		`unknown rule "nope"; the rules are`:                                 {"enable": []any{"nope"}},
		`max-wait "soon"`:                                                    {"max-wait": "soon"},
		`strict of type bool`:                                                {"strict": "yes"},
	} {
		if _, err := New(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", settings, err, want)
		}
	}
}

// The plugin is compiled into users' own golangci-lint, whose versions of the
// command's libraries it must not disturb.
func TestPluginImportsOnlyWhatItNeeds(t *testing.T) {
	modules := clitest.Run(t, ".", "go", "list", "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}").Expect(t, 0).Stdout
	clitest.Contains(t, modules, "golang.org/x/tools")
	for module := range strings.FieldsSeq(modules) {
		if !strings.HasPrefix(module, "golang.org/x/") &&
			module != "github.com/retryvet/retryvet" && module != "github.com/golangci/plugin-module-register" {
			t.Errorf("the plugin imports %s", module)
		}
	}
}
