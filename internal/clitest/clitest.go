// Package clitest sets up projects and runs programs for the tests of the
// command and of its integrations.
package clitest

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// GoMod is the go.mod of a module with no dependencies.
const GoMod = "module example.com/shop\n\ngo 1.24\n"

// Tree writes files, by slash-separated path, to a new folder and returns it.
// The folder's path is awkward on purpose, and has no symlinks.
func Tree(t testing.TB, files map[string]string) string {
	t.Helper()
	parent, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	dir := filepath.Join(parent, "my projéct")
	for name, text := range files {
		Write(t, dir, name, text)
	}
	return dir
}

// Write writes a file below dir, and any folders that it needs.
func Write(t testing.TB, dir, name, text string) {
	t.Helper()
	path := filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644)); err != nil {
		t.Fatal(err)
	}
}

// Read returns the text of a file below dir.
func Read(t testing.TB, dir, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// Result is what a program printed, and how it ended.
type Result struct {
	Stdout, Stderr string
	Status         int
}

// Expect ends the test unless the program exited with status.
func (r Result) Expect(t testing.TB, status int) Result {
	t.Helper()
	if r.Status != status {
		t.Fatalf("exit status %d, want %d\nstdout:\n%s\nstderr:\n%s", r.Status, status, r.Stdout, r.Stderr)
	}
	return r
}

// Run runs a program in dir.
func Run(t testing.TB, dir, program string, args ...string) Result {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	command.Dir = dir
	return RunCommand(t, command)
}

// RunCommand runs a command that the test has set up.
func RunCommand(t testing.TB, command *exec.Cmd) Result {
	t.Helper()
	var stdout, stderr strings.Builder
	command.Stdout, command.Stderr = &stdout, &stderr
	if err := command.Run(); command.ProcessState == nil {
		t.Fatal(err)
	}
	return Result{stdout.String(), stderr.String(), command.ProcessState.ExitCode()}
}

// Git runs git in dir, free of the user's settings, and returns what it printed.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), "git", args...)
	command.Dir = dir
	command.Env = append(command.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com", "GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com")
	return RunCommand(t, command).Expect(t, 0).Stdout
}

// Commit commits everything in dir, which it makes a repository if need be, and returns the hash.
func Commit(t testing.TB, dir string) string {
	t.Helper()
	Git(t, dir, "init", "--quiet")
	Git(t, dir, "add", "--all")
	Git(t, dir, "commit", "--quiet", "--allow-empty", "--message=change")
	return strings.TrimSpace(Git(t, dir, "rev-parse", "HEAD"))
}

// Checkout returns the root of retryvet's own source tree.
func Checkout() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(file, "..", "..", "..")
}

// Build builds the main package pkg of the module in dir, and returns the program's path.
func Build(t testing.TB, dir, pkg string) string {
	t.Helper()
	bin := t.TempDir()
	Run(t, dir, "go", "build", "-o", bin+string(filepath.Separator), pkg).Expect(t, 0)
	program, err := exec.LookPath(filepath.Join(bin, filepath.Base(pkg)))
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// Retryvet builds the command and returns its path.
func Retryvet(t testing.TB) string {
	t.Helper()
	return Build(t, Checkout(), "./cmd/retryvet")
}

// Contains fails the test unless text holds each of the parts.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("missing %q in:\n%s", part, text)
		}
	}
}

// Equal fails the test unless got is want.
func Equal[T comparable](t testing.TB, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("got:\n%#v\nwant:\n%#v", got, want)
	}
}
