package main

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"fmt"
	"regexp"
	"strings"
)

// database holds two accounts of 100 and one user. It can let a rival act just before
// one of the program's statements, so that a race has the same outcome every time.
// Every error is the engine's own.
type database struct {
	engine string
	// program's statements are watched, and rival's are not.
	program, rival *sql.DB

	watched   string
	interfere func()
	// runs counts the times that the watched statement was sent.
	runs int
}

func newDatabase(engine, dsn string) (db *database, remove func()) {
	connect, removeData := engines[engine](dsn)
	db = &database{engine: engine}
	db.program = sql.OpenDB(connector{connect, db.notice})
	db.rival = sql.OpenDB(connector{connect, func(query string) string { return query }})
	for _, statement := range []string{
		"CREATE TABLE accounts (id INTEGER PRIMARY KEY, balance INTEGER NOT NULL)",
		"CREATE TABLE holds (account INTEGER NOT NULL)",
		"CREATE TABLE users (email VARCHAR(100) NOT NULL UNIQUE)",
		"INSERT INTO accounts VALUES (1, 100), (2, 100)",
		"INSERT INTO users VALUES ('ann@example.com')",
	} {
		must(db.rival.Exec(statement))
	}
	return db, func() {
		check(db.program.Close())
		check(db.rival.Close())
		removeData()
	}
}

// before calls interfere when the program first sends a statement that holds the text.
func (db *database) before(text string, interfere func()) { db.watched, db.interfere = text, interfere }

var numberedPlaceholder = regexp.MustCompile(`\$\d`)

// notice sees each of the program's statements, and returns it in the engine's dialect.
func (db *database) notice(query string) string {
	if strings.Contains(query, db.watched) {
		if db.runs++; db.runs == 1 {
			db.interfere()
		}
	}
	if db.engine == "mariadb" {
		return numberedPlaceholder.ReplaceAllString(query, "?")
	}
	return query
}

func (db *database) balances() string {
	var first, second int
	check(db.rival.QueryRow("SELECT a.balance, b.balance FROM accounts a, accounts b WHERE a.id = 1 AND b.id = 2").Scan(&first, &second))
	return fmt.Sprintf("balances %d and %d", first, second)
}

type connector struct {
	connect func() (driver.Conn, error)
	notice  func(query string) string
}

func (c connector) Driver() driver.Driver { return c }

func (c connector) Connect(context.Context) (driver.Conn, error) { return c.Open("") }

func (c connector) Open(string) (driver.Conn, error) {
	conn, err := c.connect()
	return watchedConn{conn, c.notice}, err
}

// watchedConn hides the driver's shortcuts, so that every statement passes through Prepare.
type watchedConn struct {
	driver.Conn
	notice func(query string) string
}

func (c watchedConn) Prepare(query string) (driver.Stmt, error) {
	return c.Conn.Prepare(c.notice(query))
}

func (c watchedConn) BeginTx(ctx context.Context, options driver.TxOptions) (driver.Tx, error) {
	return c.Conn.(driver.ConnBeginTx).BeginTx(ctx, options)
}
