package web

import (
	"log"
	"time"
)

// Refresh tries until it succeeds.
func Refresh(url string) error {
	for {
		err := get(url)
		if err == nil {
			return nil
		}
		log.Printf("refresh failed, trying again: %v", err)
		time.Sleep(25 * time.Millisecond)
	}
}
