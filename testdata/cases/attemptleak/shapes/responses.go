// Package shapes shows each place in which a release is added, and those that are left to the owner.
package shapes

import (
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"time"

	"github.com/cenkalti/backoff/v4"
)

func Status(url string) (*http.Response, error) {
	for range 3 {
		resp, err := http.Get(url) // want "^attemptleak: "
		if err != nil {
			time.Sleep(time.Second)
			continue
		}
		if resp.StatusCode >= 500 {
			log.Printf("%s: %s", url, resp.Status)
			time.Sleep(time.Second)
			continue
		}
		return resp, nil
	}
	return nil, errors.New("no answer")
}

func ErrorOrStatus(url string) (*http.Response, error) {
	for range 3 {
		resp, err := http.Get(url) // want "^attemptleak: "
		if err == nil && resp.StatusCode < 500 {
			return resp, nil
		}
		time.Sleep(time.Second)
	}
	return nil, errors.New("no answer")
}

// The caller gets the last response whatever its status, so it must stay open.
func LastIsReturned(url string) (resp *http.Response, err error) {
	for range 3 {
		resp, err = http.Get(url) // want "^attemptleak: "
		if err == nil && resp.StatusCode < 500 {
			break
		}
		time.Sleep(time.Second)
	}
	return resp, err
}

func LateDefer(url string, policy backoff.BackOff) (text []byte, err error) {
	err = backoff.Retry(func() error {
		resp, err := http.Get(url) // want "^attemptleak: "
		if err != nil {
			return err
		}
		if resp.StatusCode >= 500 {
			return fmt.Errorf("%s: %s", url, resp.Status)
		}
		defer resp.Body.Close()
		text, err = io.ReadAll(resp.Body)
		return err
	}, policy)
	return text, err
}

func NeverClosed(url string, policy backoff.BackOff) error {
	return backoff.Retry(func() error {
		resp, err := http.Get(url) // want "^attemptleak: "
		if err != nil {
			return err
		}
		if resp.StatusCode != http.StatusOK {
			return errors.New(resp.Status)
		}
		return nil
	}, policy)
}

func OuterVariable(url string, policy backoff.BackOff) (*http.Response, error) {
	var resp *http.Response
	err := backoff.Retry(func() (err error) {
		if resp, err = http.Get(url); err != nil { // want "^attemptleak: "
			return err
		}
		if resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		return nil
	}, policy)
	if err != nil {
		return nil, err
	}
	return resp, nil
}

func OuterVariableReturned(url string, policy backoff.BackOff) (*http.Response, error) {
	var resp *http.Response
	err := backoff.Retry(func() (err error) {
		resp, err = http.Get(url) // want "^attemptleak: "
		if err == nil && resp.StatusCode >= 500 {
			return errors.New(resp.Status)
		}
		return err
	}, policy)
	return resp, err
}

func Recursive(url string, left int) (*http.Response, error) {
	resp, err := http.Get(url) // want "^attemptleak: "
	if err != nil {
		return nil, err
	}
	if resp.StatusCode == http.StatusServiceUnavailable && left > 0 {
		time.Sleep(time.Second)
		return Recursive(url, left-1)
	}
	return resp, nil
}

func SecondTry(url string) (*http.Response, error) {
	resp, err := http.Get(url) // want "^attemptleak: "
	if err == nil && resp.StatusCode == http.StatusServiceUnavailable {
		time.Sleep(time.Second)
		resp, err = http.Get(url)
	}
	return resp, err
}
