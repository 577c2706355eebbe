// Package gitrepo finds a repository's root and reads its earlier revisions.
package gitrepo

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// Root returns the top of the work tree that holds dir, or dir if none does.
// It runs no git, which CI images may lack or which may distrust the checkout.
func Root(dir string) string {
	for folder := dir; ; folder = filepath.Dir(folder) {
		if _, err := os.Lstat(filepath.Join(folder, ".git")); err == nil {
			return folder
		}
		if folder == filepath.Dir(folder) {
			return dir
		}
	}
}

// Revision is a commit of the repository at root.
type Revision struct {
	root, commit string
}

// Resolve returns the commit that name stands for in the repository that holds dir.
func Resolve(ctx context.Context, dir, name string) (Revision, error) {
	root := Root(dir)
	shallow, err := git(ctx, root, "rev-parse", "--is-shallow-repository")
	if err != nil {
		return Revision{}, fmt.Errorf("cannot compare with %q without a git repository: %w", name, err)
	}
	commit, err := git(ctx, root, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	switch {
	case err == nil:
		return Revision{root, strings.TrimSpace(commit)}, nil
	case strings.TrimSpace(shallow) == "true":
		return Revision{}, fmt.Errorf(`revision %q is not in this shallow clone; run "git fetch --unshallow", `+
			`or clone with "fetch-depth: 0" on GitHub or "GIT_DEPTH: 0" on GitLab`, name)
	}
	return Revision{}, fmt.Errorf(`unknown revision %q; check its spelling or run "git fetch"; a remote branch is written origin/<branch>`, name)
}

func git(ctx context.Context, dir string, args ...string) (string, error) {
	command := exec.CommandContext(ctx, "git", args...)
	command.Dir = dir
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stdout, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w\n%s", args[0], err, &stderr)
	}
	return string(stdout), nil
}
