package shapes

import (
	"context"
	"errors"
	"sync"
	"time"
)

// The break takes one error for success, so the variable cannot simply be returned.
func Tolerant(ctx context.Context, s Store) error {
	for range 3 {
		err := s.Put(ctx, "a")
		if err == nil || errors.Is(err, ErrExists) {
			break
		}
		time.Sleep(time.Second)
	}
	return nil // want "^losterror: "
}

// A return would drop the remaining names.
func EachName(ctx context.Context, s Store) error {
	for _, name := range []string{"a"} {
		for range 3 {
			if err := s.Put(ctx, name); err == nil {
				break
			}
			time.Sleep(time.Second)
		}
	}
	return nil // want "^losterror: "
}

// A return after the loop would keep the lock.
func Locked(ctx context.Context, s Store, mu *sync.Mutex) (text string, _ error) {
	var err error
	mu.Lock()
	for range 3 {
		if text, err = s.Get(ctx, "a"); err == nil {
			break
		}
		time.Sleep(time.Second)
	}
	mu.Unlock()
	return text, nil // want "^losterror: "
}
