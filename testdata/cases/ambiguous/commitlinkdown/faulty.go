// Package commitlinkdown reruns the transaction when the link drops, also
// during Commit. If only the reply was lost, the miles are added twice.
package commitlinkdown

import "context"

// Award adds miles to an account.
func (c *Club) Award(ctx context.Context, member, miles int64) error {
	return c.withReconnect(ctx, func() error { // want "^ambiguous: "
		tx, err := c.db.BeginTx(ctx, nil)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, milesSQL, miles, member); err != nil {
			_ = tx.Rollback()
			return err
		}
		return tx.Commit()
	})
}
