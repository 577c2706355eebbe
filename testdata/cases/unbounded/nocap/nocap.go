// Package nocap holds retries that get no edit, as a cap would do harm.
package nocap

import (
	"os"
	"time"
)

func Flush(pending <-chan []byte) error {
	for data := range pending {
		for { // want "no cap"
			if err := os.WriteFile("journal", data, 0o600); err == nil {
				break
			}
			time.Sleep(time.Second)
		}
	}
	return nil
}

func Remove(path string) error {
	for { // want "no cap"
		if err := os.Remove(path); err == nil {
			return nil
		}
		time.Sleep(10 * time.Millisecond)
	}
}
