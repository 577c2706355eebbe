// Package user calls each declared function, and a twin that is not declared.
package user

import (
	"bytes"
	"database/sql"

	"cases/directives/declared/remote"
	"cases/model/corpus"
)

func RetriesFunction(p remote.Platform, data []byte) error {
	body := bytes.NewReader(data)
	return remote.Submit(func() error { return p.Upload(body) }) // site: attempts: unknown // want "^spentinput: "
}

func RetriesMethod(p remote.Platform, data []byte) error {
	body := bytes.NewReader(data)
	return p.Execute(func() error { return p.Upload(body) }) // want "^spentinput: "
}

func RetriesInTransaction(p remote.Platform, tx *sql.Tx) error {
	return p.Execute(func() error { return corpus.Touch(tx) }) // want "^insidetx: "
}

func UndeclaredRunner(p remote.Platform, data []byte) error {
	body := bytes.NewReader(data)
	return p.Perform(func() error { return p.Upload(body) })
}

func retried(db *sql.DB, step func() error) error {
	return corpus.Repeat(func() error {
		return corpus.InTx(db, func(tx *sql.Tx) error {
			if err := step(); err != nil {
				return err
			}
			return corpus.Touch(tx)
		})
	})
}

func EffectFunction(db *sql.DB) error {
	return retried(db, func() error { return remote.Ring() }) // want "^sideeffect: "
}

func EffectMethod(db *sql.DB, p remote.Platform) error {
	return retried(db, func() error { return p.Frob("a") }) // want "^sideeffect: "
}

func UndeclaredCall(db *sql.DB, p remote.Platform) error {
	return retried(db, func() error { return p.Tweak("a") })
}

func IdempotentFunction(db *sql.DB, p remote.Platform) error {
	return retried(db, func() error { return remote.Announce(p, "a") })
}

func IdempotentMethod(db *sql.DB, p remote.Platform) error {
	return retried(db, func() error { return p.Publish("a") })
}

func UndeclaredSend(db *sql.DB, p remote.Platform) error {
	return retried(db, func() error { return p.Send("a") }) // want "^sideeffect: "
}
