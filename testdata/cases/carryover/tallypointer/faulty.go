// Package tallypointer lets a helper add to an outer tally through a pointer.
// Deletes of an aborted run stay in the tally and are counted again.
package tallypointer

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/mongo"
)

// Erase removes everything that a user wrote.
func Erase(ctx context.Context, sess *mongo.Session, db *mongo.Database, user string) (Tally, error) {
	var tally Tally
	_, err := sess.WithTransaction(ctx, func(ctx context.Context) (any, error) {
		for _, name := range owned {
			if err := wipe(ctx, db.Collection(name), user, &tally); err != nil { // want "carryover: "
				return nil, err
			}
		}
		return nil, nil
	})
	if err != nil {
		return Tally{}, err
	}
	return tally, nil
}
