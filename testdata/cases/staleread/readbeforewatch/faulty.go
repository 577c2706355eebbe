// Package readbeforewatch: the basket is read before WATCH, so when a rival
// write fails the transaction, the next round stores the old basket over it.
package readbeforewatch

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

func (s *Baskets) Put(ctx context.Context, shopper string, item Item) error {
	key := "basket:" + shopper
	basket, err := read(ctx, s.rdb, key)
	if err != nil {
		return err
	}
	basket.Items = append(basket.Items, item)
	blob, err := json.Marshal(basket)
	if err != nil {
		return err
	}

	store := func(tx *redis.Tx) error {
		_, err := tx.TxPipelined(ctx, func(p redis.Pipeliner) error {
			p.Set(ctx, key, blob, keep) // want "staleread: "
			return nil
		})
		return err
	}
	for range rounds {
		if err = s.rdb.Watch(ctx, store, key); !errors.Is(err, redis.TxFailedErr) {
			return err
		}
		select {
		case <-time.After(15 * time.Millisecond):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return fmt.Errorf("basket is busy: %w", err)
}
