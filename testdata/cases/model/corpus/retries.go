package corpus

import (
	"bytes"
	"context"
	"database/sql"
	"io"
	"net/smtp"
	"time"
)

func loopInsideTransaction(tx *sql.Tx) (err error) {
	for i := 0; i < 3; i++ { // want "^insidetx: "
		if err = Touch(tx); err == nil {
			return nil
		}
		Rest()
	}
	return err
}

func helperInsideTransaction(db *sql.DB) error {
	return InTx(db, func(tx *sql.Tx) error {
		return Repeat(func() error { return Touch(tx) }) // want "^insidetx: "
	})
}

func aroundTransaction(db *sql.DB) error {
	return Repeat(func() error { return InTx(db, Touch) })
}

type account struct{ Cents int }

type accounts interface {
	Load(id string) (*account, error)
	Save(*account) error
}

func stale(store accounts, id string) error {
	a, err := store.Load(id)
	if err != nil {
		return err
	}
	a.Cents++
	for i := 0; i < 3; i++ {
		if err = store.Save(a); !IsConflict(err) { // want "^staleread: "
			return err
		}
		Rest()
	}
	return err
}

func reloaded(store accounts, id string) error {
	for i := 0; i < 3; i++ {
		a, err := store.Load(id)
		if err != nil {
			return err
		}
		a.Cents++
		if err = store.Save(a); !IsConflict(err) {
			return err
		}
		Rest()
	}
	return ErrConflict
}

func mailInTransaction(db *sql.DB, to []string) error {
	return Repeat(func() error {
		return InTx(db, func(tx *sql.Tx) error {
			if err := smtp.SendMail("mail:25", nil, "shop", to, nil); err != nil { // want "^sideeffect: "
				return err
			}
			return Touch(tx)
		})
	})
}

func endless(db *sql.DB) error {
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		Rest()
	}
	return nil
}

func carriedTotal(db *sql.DB) (total int, err error) {
	err = Repeat(func() error {
		return InTx(db, func(tx *sql.Tx) error {
			var cents int
			if err := tx.QueryRow("SELECT cents FROM bills").Scan(&cents); err != nil {
				return err
			}
			total += cents // want "^carryover: "
			return Touch(tx)
		})
	})
	return total, err
}

type bucket interface {
	Upload(name string, body io.Reader) error
}

func spentReader(b bucket, data []byte) (err error) {
	body := bytes.NewReader(data)
	for i := 0; i < 3; i++ {
		if err = b.Upload("report", body); err == nil { // want "^spentinput: "
			return nil
		}
		Rest()
	}
	return err
}

func unitless(db *sql.DB) (err error) {
	for i := 0; i < 10; i++ { // want "^backoff: "
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(500)
	}
	return err
}

func swallowed(db *sql.DB) error {
	for i := 0; i < 5; i++ {
		if err := db.Ping(); err == nil {
			return nil
		}
		Rest()
	}
	return nil // want "^losterror: "
}

func deaf(ctx context.Context, db *sql.DB) (err error) {
	for i := 0; i < 10; i++ {
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want "^ignoredcancel: "
	}
	return err
}

func batch(db *sql.DB, ids []int) (failed int) {
	for i := 0; i < len(ids); i++ {
		if _, err := db.Exec("INSERT INTO seen (id) VALUES ($1)", ids[i]); err != nil {
			failed++
		}
	}
	return failed
}
