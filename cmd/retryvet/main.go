// Command retryvet finds misplaced and unsafe retries in Go code. It also works
// as a vet tool: go vet -vettool=$(which retryvet) ./...
package main

import (
	"fmt"
	"os"

	"github.com/retryvet/retryvet/analyzer"
	"github.com/retryvet/retryvet/internal/cli"
	"github.com/retryvet/retryvet/internal/driver"
	"github.com/retryvet/retryvet/internal/vettool"
)

func main() {
	if vettool.Invoked(os.Args[1:]) {
		vettool.Main(analyzer.Analyzer)
	}
	var config analyzer.Config
	os.Exit(cli.Main(cli.Linter{
		RegisterFlags: config.RegisterFlags,
		Validate:      config.Validate,
		Rules:         analyzer.Rules(),
		Explain:       analyzer.Explain,
		Options: func() driver.Options {
			return driver.Options{Analyzer: analyzer.New(config), Settings: fmt.Sprintf("%#v", config), Tests: config.Tests}
		},
		Enabled: config.Runs,
	}))
}
