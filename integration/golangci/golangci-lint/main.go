// Command golangci-lint is golangci-lint with the retryvet plugin built in. It
// equals what "golangci-lint custom" makes, but needs no clone from GitHub.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/retryvet/retryvet/analyzer/golangci"
)

func main() {
	if err := commands.Execute(commands.BuildInfo{Version: "retryvet", GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(exitcodes.Failure)
	}
}
