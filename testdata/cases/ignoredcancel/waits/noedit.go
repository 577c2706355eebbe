package waits

import (
	"context"
	"net"
	"sync"
	"time"
)

// A return from the pause would leave the mutex locked.
func holdsLock(ctx context.Context, mu *sync.Mutex, s Store) (err error) {
	mu.Lock()
	for range 5 {
		if err = s.Ping(); err == nil {
			break
		}
		time.Sleep(time.Second) // want "ctx"
	}
	mu.Unlock()
	return err
}

// It would skip the parking of what could not be done.
func parks(ctx context.Context, s Store) (err error) {
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		time.Sleep(time.Second) // want "ctx"
	}
	s.Park("k")
	return err
}

// It would skip the end of the attempt.
func unlocksLate(ctx context.Context, mu *sync.Mutex, s Store) (err error) {
	for range 5 {
		mu.Lock()
		if err = s.Ping(); err == nil {
			mu.Unlock()
			return nil
		}
		time.Sleep(time.Second) // want "ctx"
		mu.Unlock()
	}
	return err
}

// At the pause, ctx is one attempt's timeout.
func shadows(ctx context.Context, addr string) (conn net.Conn, err error) {
	var dialer net.Dialer
	for range 5 {
		ctx, cancel := context.WithTimeout(ctx, time.Second)
		conn, err = dialer.DialContext(ctx, "tcp", addr)
		cancel()
		if err == nil {
			return conn, nil
		}
		time.Sleep(time.Second) // want "ctx"
	}
	return nil, err
}
