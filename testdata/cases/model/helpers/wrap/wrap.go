// Package wrap wraps package loop in each way that a summary must see through.
package wrap

import (
	"context"

	"cases/model/helpers/loop"
)

func Retry(ctx context.Context, attempt func(context.Context) error) error {
	return limited(func() error { return attempt(ctx) })
}

func limited(attempt func() error) error { return loop.Do(4, attempt) }

func Value[T any](attempt func() (T, error)) (T, error) { return loop.Get(attempt) }

type Runner[T any] struct{}

func (Runner[T]) Run(input T, attempt func(T) error) error {
	return limited(func() error { return attempt(input) })
}

// Policy hands on a type whose package the caller need not import.
func Policy() *loop.Policy { return &loop.Policy{Attempts: 3} }

type Repeater interface {
	Repeat(attempt func() error) error
}

type repeater struct{}

func (repeater) Repeat(attempt func() error) error { return limited(attempt) }

func NewRepeater() Repeater { return repeater{} }

type Client struct {
	Call func(attempt func() error) error
}

func NewClient() *Client { return &Client{Call: limited} }

var Default = limited

func Plain(attempt func() error) error { return loop.Once(attempt) }
