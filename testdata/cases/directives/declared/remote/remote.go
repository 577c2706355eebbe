// Package remote declares what the analyzer cannot see in its functions.
package remote

import "io"

var queue []func() error

//retryvet:retries
func Submit(attempt func() error) error {
	queue = append(queue, attempt)
	return nil
}

var rung int

//retryvet:effect
func Ring() error {
	rung++
	return nil
}

type Platform interface {
	//retryvet:retries
	Execute(attempt func() error) error
	//retryvet:effect
	Frob(id string) error
	Publish(id string) error //retryvet:idempotent

	// These have no directive.
	Perform(attempt func() error) error
	Tweak(id string) error
	Send(id string) error
	Upload(body io.Reader) error
}

//retryvet:idempotent
func Announce(p Platform, id string) error { return p.Send(id) }
