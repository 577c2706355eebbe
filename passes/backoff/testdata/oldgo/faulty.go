// Package oldgo is written for a release that has no min.
package oldgo

import "database/sql"

func counted(db *sql.DB) (err error) {
	for i := 0; i < 10; i++ { // want "at once"
		if err = db.Ping(); err == nil {
			return nil
		}
	}
	return err
}
