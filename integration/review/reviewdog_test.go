package review_test

import (
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

const (
	reviewdogPackage = "github.com/reviewdog/reviewdog/cmd/reviewdog"
	awkwardName      = "café, v2: wait.go"
)

func TestPostedSuggestionEqualsFix(t *testing.T) {
	retryvet, reviewdog := clitest.Retryvet(t), clitest.Build(t, ".", reviewdogPackage)
	for _, encoding := range clitest.Encodings {
		t.Run(encoding.Name, func(t *testing.T) {
			text := encoding.Save(clitest.Unbounded)
			root, base := pullRequest(t, awkwardName, text)
			dir, hub := filepath.Join(root, "svc"), newGitHub(t, root, base)
			report := clitest.Run(t, dir, retryvet, "-format=rdjsonl", "-new-from-rev="+base).Expect(t, 1).Stdout

			post := exec.CommandContext(t.Context(), reviewdog, "-f=rdjsonl", "-reporter=github-pr-review", "-filter-mode=nofilter")
			post.Dir, post.Stdin = dir, strings.NewReader(report)
			post.Env = append(post.Environ(), hub.env...)
			result := clitest.RunCommand(t, post).Expect(t, 0)

			comments := hub.comments()
			if len(comments) != 1 {
				t.Fatalf("posted %+v\n%+v", comments, result)
			}
			clitest.Equal(t, comments[0].Path, "svc/"+awkwardName)
			clitest.Equal(t, comments[0].apply(t, text, encoding.LineEnding), clitest.Fixed(t, retryvet, text))
		})
	}
}
