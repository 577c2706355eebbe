// Package dialthenprobe abandons the new connection when the health probe fails.
// Waiting for a slow server leaves one live gRPC connection behind for each try.
package dialthenprobe

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	"google.golang.org/grpc"
)

func Await(ctx context.Context, target string, opts ...grpc.DialOption) (*Index, error) {
	return retry.DoWithData(func() (*Index, error) {
		return openIndex(ctx, target, opts) // want "^attemptleak: "
	}, retry.Context(ctx), retry.Attempts(30), retry.MaxDelay(5*time.Second), retry.RetryIf(notUpYet))
}

func openIndex(ctx context.Context, target string, opts []grpc.DialOption) (*Index, error) {
	conn, err := grpc.NewClient(target, opts...)
	if err != nil {
		return nil, err
	}
	if err = probe(ctx, conn); err != nil {
		return nil, err
	}
	return &Index{conn: conn}, nil
}
