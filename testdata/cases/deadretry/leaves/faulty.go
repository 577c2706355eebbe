// Package leaves holds loops that no path goes round.
package leaves

import (
	"database/sql"
	"errors"
	"time"
)

func lacksContinue(db *sql.DB) error {
	var err error
	for i := 0; i < 3; i++ { // want "every path"
		err = db.Ping()
		if err != nil {
			time.Sleep(time.Second)
		}
		break
	}
	return err
}

// Whether the first return was meant cannot be told, so there is no edit.
func returnsEitherWay(db *sql.DB) error {
	for range 3 { // want "every path"
		if err := db.Ping(); err != nil {
			return err
		}
		return nil
	}
	return errors.New("gave up")
}
