// Package staleread uses an object that was loaded before the retry, but does not write it back.
package staleread

import (
	"context"

	"github.com/avast/retry-go/v4"
)

type Customer struct{ ID, Email string }

type Directory interface {
	GetCustomer(ctx context.Context, id string) (*Customer, error)
}

type Mailer interface {
	Send(ctx context.Context, to string) error
}

func OldAddress(ctx context.Context, customers Directory, mail Mailer, id string) error {
	customer, err := customers.GetCustomer(ctx, id)
	if err != nil {
		return err
	}
	return retry.Do(func() error { return mail.Send(ctx, customer.Email) }, retry.Context(ctx)) // want "staleread: "
}

func OnlyTheID(ctx context.Context, customers Directory, mail Mailer, id string) error {
	customer, err := customers.GetCustomer(ctx, id)
	if err != nil {
		return err
	}
	return retry.Do(func() error { return mail.Send(ctx, customer.ID) }, retry.Context(ctx))
}
