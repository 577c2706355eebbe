package waits

import (
	"context"
	"errors"
	"net/http"
	"time"
)

var sleep = time.Sleep

func throughVariable(ctx context.Context, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		sleep(time.Second) // want "ctx"
	}
	return err
}

func ticks(ctx context.Context, s Store) (err error) {
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		<-ticker.C // want "ctx"
	}
	return err
}

func inSwitch(ctx context.Context, s Store) (string, error) {
	for n := 0; ; n++ {
		value, err := s.Get("k")
		switch {
		case err == nil:
			return value, nil
		case errors.Is(err, errBusy) && n < 9:
			time.Sleep(time.Second) // want "ctx"
		default:
			return "", err
		}
	}
}

func closesFirst(ctx context.Context, url string) (*http.Response, error) {
	for range 5 {
		resp, err := http.Get(url)
		if err != nil {
			return nil, err
		}
		if resp.StatusCode != http.StatusServiceUnavailable {
			return resp, nil
		}
		resp.Body.Close()
		time.Sleep(time.Second) // want "ctx"
	}
	return nil, errBusy
}

func twoPauses(ctx context.Context, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); errors.Is(err, errBusy) {
			time.Sleep(5 * time.Second)
			continue
		}
		if err == nil {
			return nil
		}
		time.Sleep(time.Second) // want "ctx"
	}
	return err
}
