package golist

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/retryvet/retryvet/internal/cache"
)

// goTool runs the go command for one query. It stands in for go/packages,
// which leaves out the import map and cannot run cgo on chosen packages only.
type goTool struct {
	Query
	env map[string]string
	// scratch is a temporary folder, made when first needed.
	scratch string
	// buildCache replaces a GOCACHE that the go command cannot use.
	buildCache  string
	overlayFile string
}

// goVariables are the settings of the go command that decide what it lists.
var goVariables = strings.Fields(`GOOS GOARCH GOFLAGS GOENV GOMOD GOWORK GOROOT GOVERSION GOMODCACHE GOPATH
	GO111MODULE GOEXPERIMENT GOFIPS140 CGO_ENABLED CC CXX
	GO386 GOAMD64 GOARM GOARM64 GOMIPS GOMIPS64 GOPPC64 GORISCV64 GOWASM`)

// cgoVariables are read from the process, because go env would start the C compiler to report them.
var cgoVariables = strings.Fields(`CGO_CFLAGS CGO_CPPFLAGS CGO_CXXFLAGS CGO_LDFLAGS PKG_CONFIG PKG_CONFIG_PATH`)

func (t *goTool) readEnv(ctx context.Context) error {
	output, err := t.run(ctx, append([]string{"env", "-json"}, goVariables...))
	if err != nil {
		return err
	}
	return json.Unmarshal(output, &t.env)
}

// key identifies the query and the settings under which it is asked.
func (t *goTool) key() cache.Key {
	hash := cache.NewHash("listing", t.Dir, t.Tags, strconv.FormatBool(t.Tests))
	for _, name := range goVariables {
		hash.Strings(t.env[name])
	}
	for _, name := range cgoVariables {
		hash.Strings(os.Getenv(name))
	}
	return hash.Strings(t.Patterns...).Sum()
}

func (t *goTool) list(ctx context.Context) ([]*listedPackage, error) {
	var err error
	if len(t.Overlay) > 0 {
		if t.overlayFile, err = t.writeOverlay(); err != nil {
			return nil, fmt.Errorf("writing the overlay for go list: %w", err)
		}
	}
	flags := []string{"-deps", "-test=" + strconv.FormatBool(t.Tests), "-json=" + listedFields}
	packages, err := t.goList(ctx, t.Patterns, flags...)
	if err == nil || !strings.Contains(err.Error(), "build cache") {
		return packages, err
	}
	// The go command insists on a build cache, even under a read-only home.
	if t.buildCache, err = t.scratchPath("go-build"); err != nil {
		return nil, fmt.Errorf("making a build cache for go list: %w", err)
	}
	return t.goList(ctx, t.Patterns, flags...)
}

func (t *goTool) goList(ctx context.Context, patterns []string, flags ...string) ([]*listedPackage, error) {
	// A profile would make a variant of every dependency for each main package.
	args := append([]string{"list", "-e", "-pgo=off", "-buildvcs=false"}, flags...)
	if t.Tags != "" { // otherwise those in GOFLAGS hold
		args = append(args, "-tags="+t.Tags)
	}
	if t.overlayFile != "" {
		args = append(args, "-overlay="+t.overlayFile)
	}
	output, err := t.run(ctx, slices.Concat(args, []string{"--"}, patterns))
	if err != nil {
		return nil, err
	}
	var packages []*listedPackage
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		pkg := new(listedPackage)
		if err := decoder.Decode(pkg); err != nil {
			return nil, fmt.Errorf("reading the output of go list: %w", err)
		}
		packages = append(packages, pkg)
	}
	return packages, nil
}

func (t *goTool) run(ctx context.Context, args []string) ([]byte, error) {
	command := exec.CommandContext(ctx, "go", args...)
	command.Dir = t.Dir
	// A C compiler may outlive a killed go command and hold its pipes. The delay must not
	// be set otherwise: on a busy machine it would cut off output that is still unread.
	command.Cancel = func() error {
		command.WaitDelay = 100 * time.Millisecond
		return command.Process.Kill()
	}
	command.Env = append([]string{"GOGC=400"}, command.Environ()...)
	if t.buildCache != "" {
		command.Env = append(command.Env, "GOCACHE="+t.buildCache)
	}
	var stdout, stderr bytes.Buffer
	command.Stdout, command.Stderr = &stdout, &stderr
	err := command.Run()
	complaint := strings.TrimSpace(stderr.String())
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case err == nil:
		return stdout.Bytes(), nil
	case complaint != "":
		err = errors.New(strings.TrimPrefix(complaint, "go: "))
	}
	return nil, fmt.Errorf("go %s: %w", args[0], err)
}

// writeOverlay returns the path of a file for the go command's -overlay flag.
func (t *goTool) writeOverlay() (string, error) {
	index, err := t.scratchPath("overlay")
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for path, content := range t.Overlay {
		replace[path] = index + strconv.Itoa(len(replace))
		if err := os.WriteFile(replace[path], content, 0o600); err != nil {
			return "", err
		}
	}
	data, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	return index, os.WriteFile(index, data, 0o600)
}

func (t *goTool) scratchPath(name string) (path string, err error) {
	if t.scratch == "" {
		t.scratch, err = os.MkdirTemp("", "retryvet")
	}
	return filepath.Join(t.scratch, name), err
}

func (t *goTool) close() {
	if t.scratch != "" {
		_ = os.RemoveAll(t.scratch)
	}
}
