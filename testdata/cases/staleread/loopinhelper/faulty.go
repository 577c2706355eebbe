// Package loopinhelper answers a revision clash by saving the same board with
// the same revision, which can never go through.
package loopinhelper

import (
	"errors"
	"fmt"
	"time"
)

func (in *Installer) AddPanel(slug, name, query string) (string, error) {
	b, err := in.open().Fetch(slug)
	if err != nil {
		return "", err
	}
	b.Panels[name] = query
	return in.save(b) // want "staleread: "
}

func (in *Installer) save(b *Board) (string, error) {
	s := in.open()
	for left := clashLimit; left > 0; left-- {
		uid, err := s.Save(b)
		if err != nil {
			if !errors.Is(err, ErrRevisionClash) {
				return "", err
			}
			time.Sleep(in.clashWait)
			continue
		}
		return uid, nil
	}
	return "", fmt.Errorf("board %s: %w", b.Slug, ErrRevisionClash)
}
