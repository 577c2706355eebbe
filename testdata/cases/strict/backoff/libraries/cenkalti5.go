package libraries

import (
	"context"
	"net"
	"time"

	"github.com/cenkalti/backoff/v5"
)

func constant5(ctx context.Context, addr string) (net.Conn, error) {
	dial := func() (net.Conn, error) { return net.Dial("tcp", addr) }
	return backoff.Retry(ctx, dial, backoff.WithBackOff(backoff.NewConstantBackOff(time.Second))) // want "fixed interval"
}
