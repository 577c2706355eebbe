// Package freshvariable: the error variable is new in each pass, so the return
// for "rounds used up" hands back nil and a dead database counts as ready.
package freshvariable

import (
	"context"
	"database/sql"
	"time"
)

// Run runs job until it works.
func (p Plan) Run(ctx context.Context, job func(context.Context) error) error {
	for round := 0; ; round++ {
		var err error
		if round == p.Rounds {
			return err // want "^losterror: "
		}
		if err = job(ctx); err == nil {
			return nil
		}
		if err := p.pause(ctx); err != nil {
			return err
		}
	}
}

// Ready waits for the database.
func Ready(ctx context.Context, db *sql.DB) error {
	return Plan{Rounds: 5, Gap: time.Second}.Run(ctx, db.PingContext)
}
