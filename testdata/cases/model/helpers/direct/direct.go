// Package direct retries a statement of its caller's transaction through each kind of wrapper.
package direct

import (
	"database/sql"

	"cases/model/helpers/wrap"
)

func touch(tx *sql.Tx) error {
	_, err := tx.Exec("UPDATE orders SET seen = true")
	return err
}

func GenericFunction(tx *sql.Tx) (sql.Result, error) {
	return wrap.Value(func() (sql.Result, error) { return tx.Exec("UPDATE orders SET seen = true") }) // want "^insidetx: "
}

func GenericType(tx *sql.Tx) error {
	return wrap.Runner[*sql.Tx]{}.Run(tx, touch) // want "^insidetx: "
}

func TypeOfIndirectImport(tx *sql.Tx) error {
	return wrap.Policy().Run(func() error { return touch(tx) }) // want "^insidetx: "
}

func Interface(tx *sql.Tx, r wrap.Repeater) error {
	return r.Repeat(func() error { return touch(tx) }) // want "^insidetx: "
}

func FuncField(tx *sql.Tx, c *wrap.Client) error {
	return c.Call(func() error { return touch(tx) }) // want "^insidetx: "
}

func FuncVariable(tx *sql.Tx) error {
	return wrap.Default(func() error { return touch(tx) }) // want "^insidetx: "
}

type service struct{ wrap.Repeater }

func (s service) EmbeddedInterface(tx *sql.Tx) error {
	return s.Repeat(func() error { return touch(tx) }) // want "^insidetx: "
}

type job struct{ tx *sql.Tx }

func (j job) run() error { return touch(j.tx) }

func MethodValue(tx *sql.Tx, r wrap.Repeater) error {
	return r.Repeat(job{tx}.run) // want "^insidetx: "
}

func NoRetry(tx *sql.Tx) error {
	return wrap.Plain(func() error { return touch(tx) })
}
