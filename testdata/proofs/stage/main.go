// Stage runs one of the faulty programs under the failure that it retries, and prints
// what came of it. It does not know whether the program has been fixed.
//
//	stage <scene> [sqlite | postgres <dsn> | mariadb <dsn>]
package main

import (
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
	"modernc.org/sqlite"
)

var (
	databaseScenes = map[string]func(*database) string{
		"withdraw": withdraw, "transfer": transfer, "deposit": deposit, "fee": fee, "sweep": sweep, "register": register,
		"enroll": enroll,
	}
	webScenes = map[string]func() string{"refresh": refresh, "upload": upload, "charge": charge}
)

func main() {
	args := append(os.Args[1:], "", "", "")
	scene, engine, dsn := args[0], args[1], args[2]
	switch {
	case webScenes[scene] != nil:
		fmt.Println(webScenes[scene]())
	case databaseScenes[scene] != nil && engines[engine] != nil:
		db, remove := newDatabase(engine, dsn)
		defer remove()
		fmt.Println(databaseScenes[scene](db))
	default:
		log.Fatalf("no scene %q on engine %q", scene, engine)
	}
}

// outcome spells what a program returned, by its code where an engine's wording may change.
func outcome(err error) string {
	if pgErr, ok := errors.AsType[*pgconn.PgError](err); ok {
		return "error " + pgErr.Code
	}
	if myErr, ok := errors.AsType[*mysql.MySQLError](err); ok {
		return fmt.Sprint("error ", myErr.Number)
	}
	if liteErr, ok := errors.AsType[*sqlite.Error](err); ok {
		return fmt.Sprint("error ", liteErr.Code())
	}
	if err != nil {
		return "error"
	}
	return "success"
}

// check stops at a failure of the stage itself, with a panic so that the database is still removed.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
