package review_test

import (
	"maps"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/retryvet/retryvet/internal/clitest"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []struct {
			Shell, Run string
			Env        map[string]string
		}
	}
}

func readAction(t *testing.T) action {
	var definition action
	if err := yaml.Unmarshal([]byte(clitest.Read(t, clitest.Checkout(), "action.yml")), &definition); err != nil {
		t.Fatal(err)
	}
	return definition
}

// runAction runs the action's step as a runner would.
func runAction(t *testing.T, workspace string, env []string, with map[string]string) clitest.Result {
	definition := readAction(t)
	inputs := map[string]string{}
	for name, input := range definition.Inputs {
		inputs[name] = input.Default
	}
	inputs["token"] = "mock"
	maps.Copy(inputs, with)

	step := definition.Runs.Steps[0]
	command := exec.CommandContext(t.Context(), step.Shell, "-c", step.Run)
	command.Dir = workspace
	command.Env = append(append(command.Environ(), env...), "GITHUB_ACTION_PATH="+clitest.Checkout(), "RUNNER_TEMP="+t.TempDir())
	for variable, expression := range step.Env {
		command.Env = append(command.Env, variable+"="+inputs[strings.TrimPrefix(strings.Trim(expression, "${} "), "inputs.")])
	}
	return clitest.RunCommand(t, command)
}

func TestAction(t *testing.T) {
	root, base := pullRequest(t, "wait.go", clitest.Unbounded)
	hub := newGitHub(t, root, base)

	runAction(t, root, hub.env, map[string]string{"working-directory": "svc", "base": base}).Expect(t, 1)
	if comments := hub.comments(); len(comments) != 1 || comments[0].Path != "svc/wait.go" {
		t.Errorf("posted %+v", comments)
	}

	with := map[string]string{"working-directory": "svc", "base": "", "report": "annotations", "args": "-enable=unbounded\n./..."}
	clitest.Contains(t, runAction(t, root, hub.env, with).Expect(t, 1).Stdout, " file=svc/old/wait.go,line=11,", " file=svc/wait.go,line=11,")

	with["base"] = "origin/mian"
	clitest.Contains(t, runAction(t, root, hub.env, with).Expect(t, 2).Stderr, `unknown revision "origin/mian"`)

	with["report"] = "mail"
	clitest.Contains(t, runAction(t, root, hub.env, with).Expect(t, 2).Stderr, "the reports are review, annotations")
}

func TestActionInstallsTheReviewdogThatIsTested(t *testing.T) {
	version := clitest.Run(t, ".", "go", "list", "-f", "{{.Module.Version}}", reviewdogPackage).Expect(t, 0).Stdout
	clitest.Contains(t, clitest.Read(t, "..", "action.sh"), reviewdogPackage+"@"+version)
}

var documentedWorkflow = regexp.MustCompile("(?s)```yaml\n(on:.*?)```")

func TestActionlint(t *testing.T) {
	actionlint := clitest.Build(t, ".", "github.com/rhysd/actionlint/cmd/actionlint")
	root := clitest.Tree(t, map[string]string{"action.yml": clitest.Read(t, clitest.Checkout(), "action.yml")})
	clitest.Git(t, root, "init", "--quiet")
	lint := func(workflow string) {
		clitest.Write(t, root, ".github/workflows/test.yml", workflow)
		clitest.Run(t, root, actionlint).Expect(t, 0)
	}

	// actionlint checks action.yml, and the inputs given to it, through a workflow that uses it.
	workflows := documentedWorkflow.FindAllStringSubmatch(clitest.Read(t, clitest.Checkout(), "docs/ci.md"), -1)
	if len(workflows) == 0 {
		t.Fatal("docs/ci.md shows no workflow")
	}
	for _, workflow := range workflows {
		lint(strings.ReplaceAll(workflow[1], "OWNER/retryvet@REF", "./"))
	}

	// It reads steps only in workflows, so the action's become one with the same inputs.
	definition, inputs := readAction(t), map[string]any{}
	for name := range definition.Inputs {
		inputs[name] = map[string]string{"type": "string"}
	}
	workflow, err := yaml.Marshal(map[string]any{
		"on":   map[string]any{"workflow_call": map[string]any{"inputs": inputs}},
		"jobs": map[string]any{"action": map[string]any{"runs-on": "ubuntu-latest", "steps": definition.Runs.Steps}},
	})
	if err != nil {
		t.Fatal(err)
	}
	lint(string(workflow))
}
