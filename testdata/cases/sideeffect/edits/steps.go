package edits

import (
	"context"
	"time"

	"github.com/avast/retry-go/v4"
)

type Bank interface {
	Charge(ctx context.Context, card string, cents int64) (receipt string, err error)
}

func (s *Shop) KeepsResult(ctx context.Context, bank Bank, card string, id int64) error {
	return retry.Do(func() error {
		receipt, err := bank.Charge(ctx, card, 500) // want "sideeffect: "
		if err != nil {
			return retry.Unrecoverable(err)
		}
		_, err = s.db.ExecContext(ctx, `UPDATE orders SET receipt = $1 WHERE id = $2`, receipt, id)
		return err
	}, retry.Context(ctx))
}

func (s *Shop) TwoStatements(ctx context.Context, id int64) (err error) {
	for range 3 {
		time.Sleep(50 * time.Millisecond)
		_, err = s.db.ExecContext(ctx, `UPDATE stock SET count = count - 1 WHERE id = $1`, id) // want "sideeffect: "
		if err != nil {
			return err
		}
		if _, err = s.db.ExecContext(ctx, `UPDATE orders SET packed = true WHERE id = $1`, id); err == nil {
			return nil
		}
	}
	return err
}
