// Package firstflag: the flag is cleared only in the branch that it keeps
// from running, so the pause never happens and the oven is dialled flat out.
package firstflag

import (
	"context"
	"log"
	"net"
	"time"
)

// AwaitOven connects once the oven's controller has booted.
func AwaitOven(ctx context.Context, addr string) (net.Conn, error) {
	var d net.Dialer
	fresh := true
	for ctx.Err() == nil { // want "at once"
		if !fresh {
			select {
			case <-ctx.Done():
				return nil, ctx.Err()
			case <-time.After(3 * time.Second):
			}
			fresh = false
		}
		conn, err := d.DialContext(ctx, "tcp", addr)
		if err != nil {
			log.Printf("oven not up: %v", err)
			continue
		}
		return conn, nil
	}
	return nil, ctx.Err()
}
