//go:build unix

package golist

import (
	"os"
	"path/filepath"
	"testing"
)

// On a busy machine, output can still be unread well after the go command has exited.
func TestLateOutputIsNotCutOff(t *testing.T) {
	dir := t.TempDir()
	script := "#!/bin/sh\nprintf early\n(sleep 0.3; printf ' late') &\n"
	if err := os.WriteFile(filepath.Join(dir, "go"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
	tool := &goTool{Query: Query{Dir: dir}}
	output, err := tool.run(t.Context(), []string{"list"})
	if err != nil || string(output) != "early late" {
		t.Errorf("got %q, %v; want the whole output", output, err)
	}
}
