package vettool

import (
	"encoding/json"
	"fmt"
	"os"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/retryvet/retryvet/internal/golist"
)

// prepareConfig rewrites go vet's description of a package where unitchecker
// must see it differently, and returns the package's role.
func prepareConfig(path string, rewritesFiles bool) (role, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var config unitchecker.Config
	if err := json.Unmarshal(data, &config); err != nil {
		return 0, fmt.Errorf("reading %s: %w", path, err)
	}
	part, module := roleOf(&config, rewritesFiles), moduleOf(&config)
	// go vet gives a module that is replaced by a folder the version that was required.
	local := module.Version != "" && golist.InLocalFolder(config.Dir, config.ImportPath, module.Path)
	if !local && part != standIn {
		return part, nil
	}
	if local {
		module.Version = ""
		config.Module = module
	}
	config.VetxOnly = part == dependency
	if data, err = json.Marshal(config); err != nil {
		return 0, err
	}
	return part, os.WriteFile(path, data, 0o666)
}
