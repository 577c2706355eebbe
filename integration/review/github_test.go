// Package review_test runs the real consumers of retryvet's reports.
package review_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

// comment is a review comment, as it is posted to GitHub's API.
type comment struct {
	Path      string `json:"path"`
	Body      string `json:"body"`
	Line      int    `json:"line"`
	StartLine int    `json:"start_line"`
}

// gitHub mocks the API for one pull request, on loopback.
type gitHub struct {
	// env is what a runner would set for a job on that pull request.
	env []string

	mu     sync.Mutex
	posted []comment
}

func newGitHub(t *testing.T, repository, base string) *gitHub {
	hub := new(gitHub)
	reply := func(body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, body) }
	}
	routes := http.NewServeMux()
	routes.Handle("GET /repos/acme/shop", reply(`{"html_url":"https://example.com/acme/shop"}`))
	routes.Handle("GET /repos/acme/shop/pulls/1", reply(clitest.Git(t, repository, "diff", base, "HEAD")))
	routes.Handle("GET /repos/acme/shop/pulls/1/comments", reply("[]"))
	routes.HandleFunc("POST /repos/acme/shop/pulls/1/reviews", func(w http.ResponseWriter, r *http.Request) {
		var review struct{ Comments []comment }
		if err := json.NewDecoder(r.Body).Decode(&review); err != nil {
			t.Error(err)
		}
		hub.mu.Lock()
		defer hub.mu.Unlock()
		hub.posted = append(hub.posted, review.Comments...)
		reply("{}")(w, r)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)

	head := strings.TrimSpace(clitest.Git(t, repository, "rev-parse", "HEAD"))
	event := clitest.Tree(t, map[string]string{
		"event.json": `{"repository":{"owner":{"login":"acme"},"name":"shop"},"pull_request":{"number":1,"head":{"sha":"` + head + `"}}}`,
	})
	hub.env = []string{
		"GITHUB_ACTIONS=true", "GITHUB_EVENT_NAME=pull_request", "GITHUB_EVENT_PATH=" + event + "/event.json",
		"GITHUB_API=" + server.URL + "/", "REVIEWDOG_GITHUB_API_TOKEN=mock",
	}
	return hub
}

func (g *gitHub) comments() []comment {
	g.mu.Lock()
	defer g.mu.Unlock()
	return slices.Clone(g.posted)
}

var suggestionBlock = regexp.MustCompile("(?s)\n```suggestion\n(.*)```\n")

// apply commits the comment's suggestion: its lines replace the lines that the
// comment is on, and take the file's line ending.
func (c comment) apply(t *testing.T, text, lineEnding string) string {
	t.Helper()
	block := suggestionBlock.FindStringSubmatch(c.Body)
	if block == nil {
		t.Fatalf("no suggestion in:\n%s", c.Body)
	}
	first := c.StartLine
	if first == 0 {
		first = c.Line
	}
	lines := slices.Collect(strings.Lines(text))
	return strings.Join(slices.Replace(lines, first-1, c.Line, strings.ReplaceAll(block[1], "\n", lineEnding)), "")
}

// pullRequest returns a repository, with its module in a subfolder, whose last
// commit adds a file; and the commit before. An old finding is in old/wait.go.
func pullRequest(t *testing.T, name, text string) (root, base string) {
	root = clitest.Tree(t, map[string]string{"svc/go.mod": clitest.GoMod, "svc/old/wait.go": clitest.Unbounded})
	base = clitest.Commit(t, root)
	clitest.Write(t, root, "svc/"+name, text)
	clitest.Commit(t, root)
	return root, base
}
