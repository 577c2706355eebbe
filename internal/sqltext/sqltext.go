// Package sqltext reads from the text of an SQL statement what a repeat of it does.
package sqltext

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/retryvet/retryvet/internal/catalog"
)

// Kind is the kind of a statement.
type Kind uint8

// The kinds. None is text that is not SQL.
const (
	None Kind = iota
	Select
	Insert
	Update
	Delete
	// Schema is DDL.
	Schema
	Begin
	Commit
	Rollback
	Savepoint
	RollbackTo
	// Session is a statement that changes no data, such as SET or RELEASE.
	Session
)

// Statement describes one statement.
type Statement struct {
	Kind  Kind
	Table string
	// Upsert is an INSERT that tolerates an existing row.
	Upsert bool
	// Accumulates is a write whose result differs when it is done twice, as in n = n + 1.
	Accumulates bool
	// Once is DDL that fails when it is done twice.
	Once bool
	// Versioned is a write whose WHERE tests a version column.
	Versioned bool
	// Computed is a write that takes values from the database or makes random ones.
	Computed bool
	// Locks is a SELECT that locks its rows.
	Locks bool
	// Keyed is set when it names an idempotency key's column.
	Keyed bool
}

// Writes reports whether the statement changes data or schema.
func (s Statement) Writes() bool { return Insert <= s.Kind && s.Kind <= Schema }

// Repeatable reports whether running the statement twice is the same as once.
func (s Statement) Repeatable() bool {
	return !s.Once && (s.Versioned || !s.Accumulates) && (s.Kind != Insert || s.Upsert)
}

// Parse describes the first statement in text. Parts that are not known may be
// written as "?" or as formatting verbs.
func Parse(text string) Statement {
	words := tokens(text)
	if len(words) == 0 {
		return Statement{}
	}
	if words[0] == "with" {
		words = mainClause(words)
	}
	statement := classify(words)
	if statement.Kind == None {
		return statement
	}
	statement.Keyed = slices.ContainsFunc(words, catalog.IsKeyName)
	if statement.Kind == Insert || statement.Kind == Update {
		statement.Accumulates = accumulates(words)
		statement.Computed = slices.ContainsFunc(words, func(word string) bool { return computing[word] })
	}
	if where := slices.Index(words, "where"); where >= 0 && statement.Writes() {
		statement.Versioned = slices.ContainsFunc(words[where:], catalog.VersionWords.Ends)
	}
	return statement
}

// Accumulates reports whether a fragment such as "units + ?" builds on a column's old value.
func Accumulates(fragment string) bool {
	words := tokens(fragment)
	return accumulates(words) || len(words) == 3 && isOperator(words[1]) && isName(words[0])
}

var computing = map[string]bool{"max": true, "random": true, "rand": true, "uuid": true, "gen_random_uuid": true, "nextval": true, "from": true}

func classify(words []string) Statement {
	has := func(word string) bool { return slices.Contains(words, word) }
	after := func(word string) string {
		if i := slices.Index(words, word); i >= 0 && i+1 < len(words) {
			return words[i+1]
		}
		return ""
	}
	switch first := words[0]; first {
	case "select":
		if has("from") || len(words) > 1 && !isName(words[1]) || has("(") {
			return Statement{Kind: Select, Table: after("from"), Locks: after("for") == "update" || after("for") == "share"}
		}
	case "insert", "replace", "upsert":
		if has("into") {
			upsert := first != "insert" || has("conflict") || has("duplicate") || has("ignore") || words[1] == "or" || has("exists")
			return Statement{Kind: Insert, Table: after("into"), Upsert: upsert}
		}
	case "update":
		if has("set") && has("=") {
			return Statement{Kind: Update, Table: after("update")}
		}
	case "delete":
		if has("from") {
			return Statement{Kind: Delete, Table: after("from")}
		}
	case "create", "alter", "drop", "rename", "truncate":
		if slices.ContainsFunc(words[1:min(4, len(words))], func(word string) bool { return schemaObjects[word] }) {
			once := first != "truncate" && !has("exists") && !has("replace") && (first != "alter" || has("rename") || has("add") || has("drop"))
			return Statement{Kind: Schema, Table: after("table"), Once: once}
		}
	default:
		return Statement{Kind: control(words)}
	}
	return Statement{}
}

var schemaObjects = map[string]bool{"table": true, "index": true, "view": true, "schema": true, "database": true, "trigger": true, "sequence": true}

func control(words []string) Kind {
	if len(words) > 6 {
		return None
	}
	switch words[0] {
	case "begin":
		return Begin
	case "start":
		if slices.Contains(words, "transaction") {
			return Begin
		}
	case "commit":
		return Commit
	case "rollback":
		if slices.Contains(words, "to") {
			return RollbackTo
		}
		return Rollback
	case "savepoint":
		return Savepoint
	case "release", "set":
		return Session
	}
	return None
}

// mainClause skips the common table expressions at the start of a statement.
func mainClause(words []string) []string {
	depth := 0
	for i, word := range words {
		switch word {
		case "(":
			depth++
		case ")":
			depth--
		case "select", "insert", "update", "delete":
			if depth == 0 {
				return words[i:]
			}
		}
	}
	return words
}

// accumulates finds an assignment such as "n = n + 1" or "t = concat(t, ?)".
func accumulates(words []string) bool {
	if where := slices.Index(words, "where"); where >= 0 {
		words = words[:where]
	}
	for i := 0; i+3 < len(words); i++ {
		if column := catalog.Last(words[i]); words[i+1] == "=" && isName(column) {
			value := words[i+2:]
			if catalog.Last(value[0]) == column && isOperator(value[1]) && !catalog.VersionWords.Ends(column) ||
				len(value) > 2 && (value[0] == "concat" || value[0] == "array_append") && catalog.Last(value[2]) == column {
				return true
			}
		}
	}
	return false
}

func isOperator(word string) bool { return word == "+" || word == "-" || word == "*" || word == "|" }

func isName(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsLetter(first) || first == '_'
}

// tokens splits the first statement into lower-case words and single
// punctuation marks, without comments, string literals and identifier quotes.
func tokens(text string) []string {
	var words []string
	skipPast := func(end string) { _, text, _ = strings.Cut(text, end) }
	for text != "" {
		first, size := utf8.DecodeRuneInString(text)
		switch {
		case strings.HasPrefix(text, "--"):
			skipPast("\n")
		case strings.HasPrefix(text, "/*"):
			skipPast("*/")
		case first == ';':
			return words
		case first == '\'':
			text = text[size:]
			skipPast("'")
			words = append(words, "?")
		case unicode.IsSpace(first) || first == '"' || first == '`' || first == '\ufeff':
			text = text[size:]
		default:
			if end := strings.IndexFunc(text, endsWord); end < 0 {
				size = len(text)
			} else if end > 0 {
				size = end
			}
			words = append(words, strings.ToLower(text[:size]))
			text = text[size:]
		}
	}
	return words
}

func endsWord(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_.$%@:", r)
}
