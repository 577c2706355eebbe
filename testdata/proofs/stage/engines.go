package main

import (
	"crypto/rand"
	"database/sql"
	"database/sql/driver"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
	"modernc.org/sqlite"
)

// engines each make an empty database, so that nothing else on a server is touched.
var engines = map[string]func(dsn string) (connect func() (driver.Conn, error), remove func()){
	"sqlite": newSQLite, "postgres": newPostgres, "mariadb": newMariaDB,
}

func newSQLite(string) (func() (driver.Conn, error), func()) {
	dir := must(os.MkdirTemp("", "proof"))
	dsn := filepath.Join(dir, "bank.db") + "?_pragma=journal_mode(WAL)&_pragma=synchronous(OFF)"
	return func() (driver.Conn, error) { return new(sqlite.Driver).Open(dsn) }, func() { check(os.RemoveAll(dir)) }
}

func newPostgres(dsn string) (func() (driver.Conn, error), func()) {
	config, name := must(pgx.ParseConfig(dsn)), scratchName()
	config.RuntimeParams["search_path"] = name
	dsn = stdlib.RegisterConnConfig(config)
	admin := must(sql.Open("pgx", dsn))
	must(admin.Exec("CREATE SCHEMA " + name))
	return func() (driver.Conn, error) { return admin.Driver().Open(dsn) }, func() { must(admin.Exec("DROP SCHEMA " + name + " CASCADE")) }
}

func newMariaDB(dsn string) (func() (driver.Conn, error), func()) {
	admin, config := must(sql.Open("mysql", dsn)), must(mysql.ParseDSN(dsn))
	config.DBName = scratchName()
	// Without this, a write after a rival's raises no error for anyone to retry.
	config.Params = map[string]string{"innodb_snapshot_isolation": "ON"}
	must(admin.Exec("CREATE DATABASE " + config.DBName))
	return func() (driver.Conn, error) { return admin.Driver().Open(config.FormatDSN()) }, func() { must(admin.Exec("DROP DATABASE " + config.DBName)) }
}

func scratchName() string { return "retryvet_" + strings.ToLower(rand.Text()) }
