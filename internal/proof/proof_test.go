package proof

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/clitest"
)

// proof is one scene of testdata/proofs/stage, and what it prints before and after the fix.
type proof struct {
	rule, file, scene string
	engines           []string
	harm, healed      string
}

var (
	sqlite, postgres, mariadb = []string{"sqlite"}, []string{"postgres"}, []string{"mariadb"}

	everyEngine = slices.Concat(sqlite, postgres, mariadb)
	httpOnly    = []string{"http"}
)

// Both accounts start at 100. In withdraw, deposit, fee and sweep, a rival adds 50 to the
// first during the first attempt. The program's own amount is 10, and "writes" counts
// the times that it sent the statement which fails.
var proofs = []proof{
	{
		"insidetx", "bank/withdraw.go", "withdraw", sqlite,
		"error 517; writes 3; balances 150 and 100", // the snapshot stays stale
		"success; writes 2; balances 140 and 100",
	}, {
		"insidetx", "bank/withdraw.go", "withdraw", postgres,
		"error 25P02; writes 1; balances 150 and 100", // the retry's read meets an aborted transaction
		"success; writes 2; balances 140 and 100",
	}, {
		"insidetx", "bank/transfer.go", "transfer", mariadb,
		"success; writes 2; balances 100 and 110", // a deadlock undoes the debit, and the credit autocommits
		"success; writes 2; balances 90 and 110",
	}, {
		"staleread", "bank/deposit.go", "deposit", everyEngine,
		"success; writes 2; balances 110 and 100",
		"success; writes 2; balances 160 and 100",
	}, {
		"sideeffect", "bank/fee.go", "fee", everyEngine,
		`success; notices ["balance 90" "balance 140"]; balances 140 and 100`,
		`success; notices ["balance 140"]; balances 140 and 100`,
	}, {
		"carryover", "bank/sweep.go", "sweep", everyEngine,
		"success; swept 350; balances 0 and 0",
		"success; swept 250; balances 0 and 0",
	}, {
		"permanenterr", "sqliteusers/register.go", "register", sqlite,
		"error 2067; writes 5",
		"error 2067; writes 1",
	}, {
		"permanenterr", "sqliteusers/enroll.go", "enroll", sqlite,
		"error 2067; writes 5",
		"error 2067; writes 1",
	}, {
		"permanenterr", "pgusers/register.go", "register", postgres,
		"error 23505; writes 5",
		"error 23505; writes 1",
	}, {
		"permanenterr", "mariausers/register.go", "register", mariadb,
		"error 1062; writes 5",
		"error 1062; writes 1",
	}, {
		"unbounded", "web/refresh.go", "refresh", httpOnly,
		"still trying after 50 failures",
		"gave up with the last error",
	}, {
		"spentinput", "web/upload.go", "upload", httpOnly,
		`success; bodies ["report" ""]`,
		`success; bodies ["report" "report"]`,
	}, {
		"freshkey", "web/charge.go", "charge", httpOnly,
		"success; requests 2; charges 2",
		"success; requests 2; charges 1",
	},
}

// dsnVariables names the environment variable of each engine that needs a server.
var dsnVariables = map[string]string{"postgres": "RETRYVET_POSTGRES_DSN", "mariadb": "RETRYVET_MARIADB_DSN"}

func TestFixesRemoveTheHarm(t *testing.T) {
	dir, retryvet := t.TempDir(), clitest.Retryvet(t)
	if err := os.CopyFS(dir, os.DirFS(filepath.Join(clitest.Checkout(), "testdata", "proofs"))); err != nil {
		t.Fatal(err)
	}
	faulty := clitest.Build(t, dir, "./stage")
	checkFindings(t, clitest.Run(t, dir, retryvet, "-format=json", "./faulty/...").Expect(t, 1).Stdout)
	clitest.Run(t, dir, retryvet, "-fix", "./faulty/...")
	if left := clitest.Run(t, dir, retryvet, "./faulty/..."); left.Status != 0 {
		t.Errorf("after -fix:\n%s%s", left.Stdout, left.Stderr)
	}
	fixed := clitest.Build(t, dir, "./stage")

	for _, p := range proofs {
		for _, engine := range p.engines {
			t.Run(p.rule+"/"+p.scene+"/"+engine, func(t *testing.T) {
				variable, needsServer := dsnVariables[engine]
				dsn := os.Getenv(variable)
				if needsServer && dsn == "" {
					t.Skipf("%s is not set", variable)
				}
				play := func(stage string) string {
					return strings.TrimSpace(clitest.Run(t, dir, stage, p.scene, engine, dsn).Expect(t, 0).Stdout)
				}
				if got := play(faulty); got != p.harm {
					t.Errorf("before the fix: %s\nwant: %s", got, p.harm)
				}
				if got := play(fixed); got != p.healed {
					t.Errorf("after the fix: %s\nwant: %s\n\n%s", got, p.healed, clitest.Read(t, dir, "faulty/"+p.file))
				}
			})
		}
	}
}

// checkFindings makes sure that each program gets one finding, so that its own rule's fix is what heals it.
func checkFindings(t *testing.T, output string) {
	t.Helper()
	var report struct{ Findings []struct{ File, Rule string } }
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatal(err)
	}
	got, want := map[string]string{}, map[string]string{}
	for _, finding := range report.Findings {
		_, file, _ := strings.Cut(finding.File, "faulty/")
		got[file] += finding.Rule
	}
	for _, p := range proofs {
		want[p.file] = p.rule
	}
	if !maps.Equal(got, want) {
		t.Errorf("findings: %v\nwant: %v", got, want)
	}
}
