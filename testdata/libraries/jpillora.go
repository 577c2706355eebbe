package libraries

import (
	"context"
	"time"

	"github.com/jpillora/backoff"
)

// Jpillora drives jpillora/backoff by hand.
type Jpillora struct{}

func (Jpillora) ZeroValue(_ context.Context, s Server) error {
	var b backoff.Backoff
	var err error
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		time.Sleep(b.Duration())
	}
	return err
}

func (Jpillora) Fields(_ context.Context, s Server) error {
	b := &backoff.Backoff{Min: time.Second, Max: 20 * time.Second, Factor: 3, Jitter: true}
	var err error
	for range 5 {
		if err = s.Ping(); err == nil {
			return nil
		}
		time.Sleep(b.Duration())
	}
	return err
}

func (Jpillora) MaxIsNoCap(_ context.Context, s Server) error {
	b := &backoff.Backoff{Max: time.Minute}
	for {
		if err := s.Ping(); err == nil {
			return nil
		}
		time.Sleep(b.Duration())
	}
}
