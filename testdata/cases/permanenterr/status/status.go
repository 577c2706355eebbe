// Package status repeats writes on every failure. It imports no database driver.
package status

import (
	"database/sql"
	"fmt"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func Loop(url string) (last error) {
	for range 5 { // want "400 Bad Request"
		resp, err := http.PostForm(url, nil)
		if err != nil {
			return err
		}
		resp.Body.Close()
		if resp.StatusCode == http.StatusOK {
			return nil
		}
		last = fmt.Errorf("answered %s", resp.Status)
		time.Sleep(time.Second)
	}
	return last
}

func Callback(url string) error {
	return backoff.Retry(func() error { // want "400 Bad Request"
		resp, err := http.PostForm(url, nil)
		if err != nil {
			return backoff.Permanent(err)
		}
		defer resp.Body.Close()
		if resp.StatusCode != http.StatusOK {
			return fmt.Errorf("answered %s", resp.Status)
		}
		return nil
	}, backoff.NewExponentialBackOff())
}

func Joined(url string) error {
	for range 5 {
		resp, err := http.Get(url)
		if err != nil {
			return err
		}
		resp.Body.Close()
		switch resp.StatusCode {
		case http.StatusOK:
			return nil
		case http.StatusBadRequest | http.StatusUnprocessableEntity: // want "400 Bad Request"
			return fmt.Errorf("refused: %s", resp.Status)
		}
		time.Sleep(time.Second)
	}
	return fmt.Errorf("%s is unavailable", url)
}

// UnknownDriver gets no edit.
func UnknownDriver(db *sql.DB, name string) error {
	return backoff.Retry(func() error { // want "constraint violations"
		_, err := db.Exec("INSERT INTO users (name) VALUES (?)", name)
		return err
	}, backoff.NewExponentialBackOff())
}
