// Package otherchannel: the wait heeds the lobby's shutdown but not the
// caller's context, so a player who has left is still searched for.
package otherchannel

import (
	"context"
	"time"
)

func (l *Lobby) enter(ctx context.Context, room string, left int) (*Match, error) {
	host, err := l.hosts.For(room)
	if err != nil {
		if left <= 0 {
			return nil, err
		}
		return l.enterSoon(ctx, room, left)
	}
	return &Match{ctx: ctx, Host: host}, nil
}

func (l *Lobby) enterSoon(ctx context.Context, room string, left int) (*Match, error) {
	select {
	case <-l.shut:
		return nil, errShut
	case <-time.After(regroup): // want "ctx"
	}
	return l.enter(ctx, room, left-1)
}
