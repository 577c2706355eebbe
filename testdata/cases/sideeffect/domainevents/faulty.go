// Package domainevents: the repository publishes a ride's events as it saves,
// and it saves inside WithTransaction, so a transient error repeats the events.
package domainevents

import (
	"context"

	"go.mongodb.org/mongo-driver/v2/bson"
)

func (r *Rides) save(ctx context.Context, ride *Ride) error {
	if _, err := r.rides.ReplaceOne(ctx, bson.M{"_id": ride.ID}, ride); err != nil {
		return err
	}
	return r.emit(ride.events)
}

func (r *Rides) Finish(ctx context.Context, rideID string) error {
	sess, err := r.client.StartSession()
	if err != nil {
		return err
	}
	defer sess.EndSession(ctx)

	_, err = sess.WithTransaction(ctx, func(ctx context.Context) (any, error) {
		ride, err := r.load(ctx, rideID)
		if err != nil {
			return nil, err
		}
		ride.End()
		if err := r.save(ctx, ride); err != nil { // want "sideeffect: "
			return nil, err
		}
		return nil, r.dock(ctx, ride.Bike)
	})
	return err
}
