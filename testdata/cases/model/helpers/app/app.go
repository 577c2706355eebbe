// Package app imports neither the loop nor its first wrapper.
package app

import (
	"context"
	"database/sql"
	"net/smtp"

	"cases/model/helpers/store"
)

func touch(tx *sql.Tx) error {
	_, err := tx.Exec("UPDATE orders SET seen = true")
	return err
}

func RetryInTransaction(ctx context.Context, s *store.Store) error {
	return s.Once(ctx, func(tx *sql.Tx) error {
		return store.Persist(ctx, func() error { return touch(tx) }) // site: helper store.Persist; attempts: 4; transaction: inside // want "^insidetx: "
	})
}

func TransactionInRetry(ctx context.Context, s *store.Store) error {
	return s.Retried(ctx, touch) // site: helper store.Store.Retried; attempts: 4; transaction: owns
}

func MailInRetriedTransaction(ctx context.Context, s *store.Store, to []string) error {
	return s.Retried(ctx, func(tx *sql.Tx) error {
		if err := touch(tx); err != nil {
			return err
		}
		return smtp.SendMail("mail:25", nil, "shop", to, nil) // want "^sideeffect: "
	})
}

func MailInSingleTransaction(ctx context.Context, s *store.Store, to []string) error {
	return s.Once(ctx, func(tx *sql.Tx) error {
		if err := touch(tx); err != nil {
			return err
		}
		return smtp.SendMail("mail:25", nil, "shop", to, nil)
	})
}
