// Package tokenmap writes a new ClientToken into the parameter map on each step.
// Every timeout that follows a completed lease leaves one more line on the bill.
package tokenmap

import (
	"fmt"
	"time"

	"cases/freshkey/tokenmap/poll"
)

func LeaseLine(gw Gateway, region string, mbps int) (string, error) {
	action := "LeaseLine"
	params := map[string]any{"Region": region, "Bandwidth": mbps}

	var reply map[string]any
	var err error
	err = poll.Within(5*time.Minute, func() *poll.Outcome {
		params["ClientToken"] = tokenFor(action) // want "^freshkey: "
		reply, err = gw.Post(action, params)
		if err != nil {
			if timedOut(err) {
				return poll.Again(err)
			}
			return poll.Fatal(err)
		}
		return nil
	})
	if err != nil {
		return "", fmt.Errorf("%s: %w", action, err)
	}
	return fmt.Sprint(reply["LineId"]), nil
}
