package sqltext_test

import (
	"strings"
	"testing"

	"github.com/retryvet/retryvet/internal/sqltext"
)

var kinds = map[sqltext.Kind][]string{
	sqltext.None: {
		"", " ;", "-- only a comment", "select an option", "update failed", "delete the file", "insert coin", "create a user", "with", "with care",
		"begin by reading the manual that came in the box",
	},
	sqltext.Select: {"SELECT 1", "select now()", "SELECT a FROM t", "WITH gone AS (SELECT 1) SELECT * FROM gone", "SELECT 1; DELETE FROM t"},
	sqltext.Insert: {"INSERT INTO t VALUES (1)", "REPLACE INTO t VALUES (1)", "-- name: Add :exec\ninsert into t values ($1)", "\ufeffINSERT INTO t DEFAULT VALUES"},
	sqltext.Update: {"UPDATE t SET a = 1", "/* select */ update t set a=1", "WITH due AS (SELECT id FROM t) UPDATE t SET a = 1", "UPDATE %s SET a = ?"},
	sqltext.Delete: {"DELETE FROM t", "delete\n\tfrom t where a = ';'"},
	sqltext.Schema: {"CREATE TABLE t (a int)", "CREATE UNIQUE INDEX i ON t (a)", "TRUNCATE TABLE t", "RENAME TABLE a TO b"},

	sqltext.Begin:      {"BEGIN", "begin immediate;", "START TRANSACTION"},
	sqltext.Commit:     {"COMMIT"},
	sqltext.Rollback:   {"ROLLBACK"},
	sqltext.Savepoint:  {"SAVEPOINT attempt"},
	sqltext.RollbackTo: {"ROLLBACK TO attempt", "rollback to savepoint attempt"},
	sqltext.Session:    {"RELEASE SAVEPOINT attempt", "SET lock_timeout = '1s'"},
}

func TestKinds(t *testing.T) {
	for kind, texts := range kinds {
		for _, text := range texts {
			if got := sqltext.Parse(text).Kind; got != kind {
				t.Errorf("%q is of kind %d, want %d", text, got, kind)
			}
		}
	}
}

func TestTables(t *testing.T) {
	for text, want := range map[string]string{
		"SELECT a FROM Orders WHERE b = 1":   "orders",
		`INSERT INTO "orders"(a) VALUES (1)`: "orders",
		"UPDATE `orders` SET a = 1":          "orders",
		"DELETE FROM shop.orders":            "shop.orders",
		"ALTER TABLE bücher ADD a int":       "bücher",
		"SELECT 1":                           "",
	} {
		if got := sqltext.Parse(text).Table; got != want {
			t.Errorf("%q is on table %q, want %q", text, got, want)
		}
	}
}

func TestProperties(t *testing.T) {
	for name, test := range map[string]struct {
		holds   func(sqltext.Statement) bool
		yes, no []string
	}{
		"Writes": {
			sqltext.Statement.Writes,
			[]string{"INSERT INTO t VALUES (1)", "UPDATE t SET a = 1", "DELETE FROM t", "DROP TABLE t"},
			[]string{"SELECT a FROM t FOR UPDATE", "COMMIT", "SET a = 1", "hello"},
		},
		"Repeatable": {
			sqltext.Statement.Repeatable,
			[]string{
				"UPDATE t SET n = 5", "DELETE FROM t WHERE id = 1", "UPDATE t SET n = m + 1", "UPDATE t SET note = 'n = n + 1'",
				"UPDATE t SET a = 1 WHERE n = n + 0", "UPDATE t SET n = n + 1, version = version + 1 WHERE version = ?",
				"INSERT INTO t VALUES (1) ON CONFLICT DO NOTHING", "INSERT IGNORE INTO t VALUES (1)", "INSERT OR REPLACE INTO t VALUES (1)",
				"INSERT INTO t VALUES (1) ON DUPLICATE KEY UPDATE n = 1", "CREATE TABLE IF NOT EXISTS t (a int)", "TRUNCATE TABLE t",
			},
			[]string{
				"INSERT INTO t VALUES (1)", "INSERT INTO t VALUES ('on conflict') -- on conflict", "UPDATE t SET n=n-$1", "UPDATE t SET t.n = t.n * 2",
				"UPDATE t SET log = log || ?", "UPDATE t SET log = concat(log, ?)", "UPDATE t SET tags = array_append(tags, $1)",
				"INSERT INTO t VALUES (1) ON CONFLICT (id) DO UPDATE SET n = t.n + 1", "CREATE TABLE t (a int)", "RENAME TABLE a TO b",
			},
		},
		"Versioned": {
			func(s sqltext.Statement) bool { return s.Versioned },
			[]string{"UPDATE t SET a = 1 WHERE id = ? AND version = ?", "DELETE FROM t WHERE row_revision = ?"},
			[]string{"UPDATE t SET version = 2 WHERE id = ?", "SELECT a FROM t WHERE version = ?"},
		},
		"Computed": {
			func(s sqltext.Statement) bool { return s.Computed },
			[]string{"INSERT INTO t VALUES (gen_random_uuid())", "INSERT INTO t SELECT max(n) + 1 FROM t"},
			[]string{"INSERT INTO t VALUES ($1)", "INSERT INTO t VALUES ('random')"},
		},
		"Locks": {
			func(s sqltext.Statement) bool { return s.Locks },
			[]string{"SELECT a FROM t FOR UPDATE SKIP LOCKED", "SELECT a FROM t FOR SHARE"},
			[]string{"SELECT a FROM t", "SELECT a FROM t /* FOR UPDATE */"},
		},
		"Keyed": {
			func(s sqltext.Statement) bool { return s.Keyed },
			[]string{"INSERT INTO t (idempotency_key) VALUES (?)", "SELECT 1 FROM t WHERE t.dedupe_id = ?"},
			[]string{"INSERT INTO t (api_key) VALUES (?)"},
		},
	} {
		for want, texts := range map[bool][]string{true: test.yes, false: test.no} {
			for _, text := range texts {
				if test.holds(sqltext.Parse(text)) != want {
					t.Errorf("%s of %q is not %v", name, text, want)
				}
			}
		}
	}
}

func TestAccumulates(t *testing.T) {
	for fragment, want := range map[string]bool{
		"units + ?": true, "units-1": true, "units = units + ?": true,
		"": false, "units": false, "units = ?": false, "1 + 2": false, "now()": false,
	} {
		if sqltext.Accumulates(fragment) != want {
			t.Errorf("Accumulates(%q) is not %v", fragment, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, texts := range kinds {
		for _, text := range texts {
			f.Add(text)
		}
	}
	f.Add("update t set a = concat(")
	f.Add("insert into t values ('unclosed /* \xff")
	f.Fuzz(func(t *testing.T, text string) {
		got := sqltext.Parse(text)
		if got.Kind == sqltext.None && got != (sqltext.Statement{}) {
			t.Errorf("%+v describes text that is not SQL", got)
		}
		if !got.Writes() && !got.Repeatable() {
			t.Errorf("%+v writes nothing, but is not repeatable", got)
		}
		for _, same := range []string{" \n" + text, "/* update */" + text, "-- delete\n" + text, strings.Map(upperASCII, text)} {
			if other := sqltext.Parse(same); other != got {
				t.Errorf("%q gives %+v, not %+v", same, other, got)
			}
		}
		if sqltext.Accumulates(text) != sqltext.Accumulates("/**/ "+text) {
			t.Error("a comment changes Accumulates")
		}
	})
}

// upperASCII leaves other letters alone, because their case does not always map back.
func upperASCII(r rune) rune {
	if 'a' <= r && r <= 'z' {
		return r - 'a' + 'A'
	}
	return r
}
