// Package peekingselect: the select only peeks at the context and never
// waits, so an unavailable feed is called as fast as the processor allows.
package peekingselect

import "google.golang.org/grpc"

func (g *Gauge) open() (s grpc.ClientStream, err error) {
	for { // want "at once"
		select {
		case <-g.ctx.Done():
			if err == nil {
				return nil, g.ctx.Err()
			}
			return nil, err
		default:
		}
		if s, err = g.conn.NewStream(g.ctx, desc, method); s != nil && err == nil {
			break
		}
		if hopeless(err) {
			return nil, err
		}
	}
	return s, nil
}
