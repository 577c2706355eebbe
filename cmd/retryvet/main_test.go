package main

import (
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

// TestCommand runs the built program with the real analyzer.
func TestCommand(t *testing.T) {
	retryvet := clitest.Retryvet(t)
	project := func(text string) string {
		return clitest.Tree(t, map[string]string{"go.mod": clitest.GoMod, "wait.go": text})
	}

	t.Run("settings", func(t *testing.T) {
		dir := project(clitest.Unbounded)
		clitest.Contains(t, clitest.Run(t, dir, retryvet).Expect(t, 1).Stdout, "wait.go:11:2: unbounded: ")
		clitest.Contains(t, clitest.Run(t, dir, retryvet, "-list").Expect(t, 0).Stdout, "wait.go:11:2: for in Wait;", "attempts: unlimited")
		clitest.Run(t, dir, retryvet, "-disable=unbounded").Expect(t, 0)
		clitest.Contains(t, clitest.Run(t, dir, retryvet, "-enable=unbound").Expect(t, 2).Stderr, `"unbound"`, "unbounded")
		clitest.Contains(t, clitest.Run(t, dir, retryvet, "-explain=unbounded").Expect(t, 0).Stdout, "# unbounded")
	})

	t.Run("old findings", func(t *testing.T) {
		dir := project("package shop\n")
		clitest.Commit(t, dir)
		clitest.Write(t, dir, "wait.go", clitest.Unbounded)
		clitest.Run(t, dir, retryvet, "-new-from-rev=HEAD").Expect(t, 1)
		clitest.Run(t, dir, retryvet, "-baseline=old.jsonl", "-write-baseline").Expect(t, 0)
		clitest.Commit(t, dir)
		for _, encoding := range clitest.Encodings {
			clitest.Write(t, dir, "wait.go", encoding.Save("// Moved.\n\n"+clitest.Unbounded))
			clitest.Equal(t, clitest.Run(t, dir, retryvet, "-new-from-rev=HEAD"), clitest.Result{})
			clitest.Equal(t, clitest.Run(t, dir, retryvet, "-baseline=old.jsonl"), clitest.Result{})
		}
		clitest.Equal(t, clitest.Run(t, dir, retryvet, "-baseline=old.jsonl", "-disable=unbounded"), clitest.Result{})
	})

	t.Run("fix", func(t *testing.T) {
		want := clitest.Fixed(t, retryvet, clitest.Unbounded)
		for _, encoding := range clitest.Encodings {
			clitest.Equal(t, clitest.Fixed(t, retryvet, encoding.Save(clitest.Unbounded)), encoding.Save(want))
		}
		// Both format the whole file.
		const untidy, tidy = "\nvar  answer=42\n", "\nvar answer = 42\n"
		clitest.Equal(t, clitest.Fixed(t, retryvet, clitest.Unbounded+untidy), want+tidy)
		dir := project(clitest.Unbounded + untidy)
		clitest.Run(t, dir, "go", "vet", "-fix", "-vettool="+retryvet, "./...").Expect(t, 0)
		clitest.Equal(t, clitest.Read(t, dir, "wait.go"), want+tidy)
	})
}
