// Package golangci registers retryvet as a golangci-lint module plugin.
package golangci

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/retryvet/retryvet/analyzer"
)

func init() {
	register.Plugin("retryvet", New)
}

// New returns the plugin for the settings under linters.settings.custom.retryvet.
func New(settings any) (register.LinterPlugin, error) {
	config, err := decode(settings)
	if err != nil {
		return nil, fmt.Errorf("retryvet: %w", err)
	}
	// golangci-lint would print each related place as an issue that the
	// finding's //nolint does not cover.
	config.OmitRelated = true
	return plugin{config}, nil
}

type plugin struct{ config analyzer.Config }

func (p plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) {
	return []*analysis.Analyzer{analyzer.New(p.config)}, nil
}

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }

func decode(settings any) (analyzer.Config, error) {
	given, err := register.DecodeSettings[map[string]any](settings)
	if err != nil {
		return analyzer.Config{}, err
	}
	valid := settingNames()
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains(valid, name) {
			return analyzer.Config{}, fmt.Errorf("unknown setting %q; the settings are %s", name, strings.Join(valid, ", "))
		}
	}
	config, err := register.DecodeSettings[analyzer.Config](settings)
	if err != nil {
		return analyzer.Config{}, err
	}
	return config, config.Validate()
}

func settingNames() []string {
	var names []string
	for field := range reflect.TypeFor[analyzer.Config]().Fields() {
		if name := field.Tag.Get("json"); name != "-" {
			names = append(names, name)
		}
	}
	return names
}
