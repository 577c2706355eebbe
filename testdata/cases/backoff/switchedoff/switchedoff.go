package switchedoff

import (
	"database/sql"
	"time"
)

type Courier struct {
	DB    *sql.DB
	Pause time.Duration
}

// Whoever sets no pause has asked for none.
func (c *Courier) Reach() (err error) {
	for range 100 {
		if err = c.DB.Ping(); err == nil {
			return nil
		}
		if c.Pause == 0 {
			continue
		}
		time.Sleep(c.Pause)
	}
	return err
}
