// Package ignore shows how far an ignore directive reaches.
package ignore

import (
	"context"
	"database/sql"
	"time"
)

func Trailing(db *sql.DB) error {
	for { //retryvet:ignore unbounded the service is useless without its database
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func Above(db *sql.DB) error {
	//retryvet:ignore unbounded the service is useless without its database
	for {
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func AboveCoversTheWholeStatement(ctx context.Context, db *sql.DB) (err error) {
	//retryvet:ignore ignoredcancel shutdown waits for this
	// More comments may follow the directive.
	for range 10 {
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}

func TrailingCoversOneLine(ctx context.Context, db *sql.DB) (err error) {
	for range 10 { //retryvet:ignore ignoredcancel too far up // want "^directive: no ignoredcancel finding"
		if err = db.PingContext(ctx); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want "^ignoredcancel: "
	}
	return err
}

// OnFunction has two findings under one directive.
//
//retryvet:ignore unbounded the service is useless without its databases
func OnFunction(first, second *sql.DB) error {
	for {
		if first.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	for {
		if second.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func NextFunction(db *sql.DB) error {
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

//retryvet:ignore backoff,losterror a probe whose outcome does not matter
func SeveralRules(db *sql.DB) error {
	for range 10 {
		if db.Ping() == nil {
			return nil
		}
		time.Sleep(500)
	}
	return nil
}

//retryvet:ignore unbounded,insidetx one of two is needed // want "^directive: no insidetx finding"
func OneOfSeveralUnused(db *sql.DB) error {
	for {
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

//retryvet:ignore backoff a fixed interval suits this server
func OnlyAdvice(db *sql.DB) (err error) {
	for range 10 {
		if err = db.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second)
	}
	return err
}
