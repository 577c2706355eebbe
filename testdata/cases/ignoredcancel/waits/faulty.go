package waits

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"
)

func sleepsFirst(ctx context.Context, s Store) (value string, err error) {
	for i := range 5 {
		if i > 0 {
			time.Sleep(time.Second) // want "ctx"
		}
		if value, err = s.Get("k"); err == nil {
			return value, nil
		}
	}
	return "", fmt.Errorf("get: %w", err)
}

func breaksOnSuccess(ctx context.Context, s Store) error {
	var err error
	for range 5 {
		if err = s.Ping(); err == nil {
			break
		}
		<-time.After(time.Second) // want "ctx"
	}
	if err != nil {
		return err
	}
	s.Park("ready")
	return nil
}

func onlyLogs(ctx context.Context, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			log.Print("cancelled")
		case <-time.After(time.Second): // want "ctx"
		}
	}
	return err
}

func emptyCase(ctx context.Context, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		select {
		case <-time.After(time.Second): // want "ctx"
		case <-ctx.Done(): // shutting down
		}
	}
	return err
}

func stopChannel(stop <-chan struct{}, s Store) error {
	for n := 1; ; n++ {
		err := s.Ping()
		if err == nil || n == 10 {
			return err
		}
		time.Sleep(time.Second) // want "stop"
	}
}

func answersWithBool(ctx context.Context, s Store) bool {
	for range 5 {
		if s.Ping() == nil {
			return true
		}
		time.Sleep(time.Second) // want "ctx"
	}
	return false
}

func returnsNothing(ctx context.Context, s Store) {
	for range 5 {
		if err := s.Ping(); err == nil {
			return
		}
		time.Sleep(time.Second) // want "ctx"
	}
	log.Print("gave up")
}

func ownClock(ctx context.Context, c clock, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		c.Sleep(time.Second) // want "ctx"
	}
	return err
}

func recurses(ctx context.Context, s Store, left int) error {
	err := s.Ping()
	if err == nil || left == 0 {
		return err
	}
	time.Sleep(time.Second) // want "ctx"
	return recurses(ctx, s, left-1)
}

func jumps(ctx context.Context, s Store) error {
	tries := 0
again:
	err := s.Ping()
	if !errors.Is(err, errBusy) {
		return err
	}
	if tries++; tries < 5 {
		time.Sleep(time.Second) // want "ctx"
		goto again
	}
	return err
}
