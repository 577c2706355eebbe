// Package peernotify tells the peers about a new member from inside the
// transaction. They hear of it before it is stored, and again on every rerun.
package peernotify

import (
	"context"
	"fmt"

	"cases/sideeffect/peernotify/registry"
)

// Admit makes a waiting member active.
func Admit(ctx context.Context, db *registry.DB, peers []string, name string) error {
	err := db.Exclusive(ctx, func(tx *registry.Tx) error {
		if err := tx.Activate(ctx, name); err != nil {
			return fmt.Errorf("activate %s: %w", name, err)
		}
		announce(ctx, peers, name) // want "sideeffect: "
		return nil
	})
	if err != nil {
		return fmt.Errorf("admit: %w", err)
	}
	return nil
}
