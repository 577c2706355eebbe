// Package dedupegap keeps its records for a fixed time.
package dedupegap

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
	"github.com/redis/go-redis/v9"
)

type Mailer interface {
	Send(ctx context.Context, to string) error
}

func ShortLived(ctx context.Context, rdb *redis.Client, mail Mailer, event, to string) error {
	if err := rdb.SetNX(ctx, "processed:"+event, 1, time.Second).Err(); err != nil { // want "dedupegap: "
		return err
	}
	return retry.Do(func() error { return mail.Send(ctx, to) }, retry.Context(ctx), retry.Attempts(5), retry.Delay(time.Second))
}

func LongLived(ctx context.Context, rdb *redis.Client, mail Mailer, event, to string) error {
	if err := rdb.SetNX(ctx, "processed:"+event, 1, time.Hour).Err(); err != nil {
		return err
	}
	return retry.Do(func() error { return mail.Send(ctx, to) }, retry.Context(ctx), retry.Attempts(5), retry.Delay(time.Second))
}
