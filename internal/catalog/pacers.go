package catalog

const (
	dskit    = "github.com/grafana/dskit/backoff"
	jpillora = "github.com/jpillora/backoff"
)

// Pacer is a method that a hand-written loop calls once a round, for its pause.
type Pacer struct {
	// Settings are applied in order; then the receiver is read as a policy.
	Settings []Setting
	// Gate is the method by which the loop asks whether to go on, if there is one.
	Gate string
}

// Pacers lists the libraries that leave the loop to their caller.
var Pacers = map[string]Pacer{
	dskit + ".Backoff.Wait":        {Gate: dskit + ".Backoff.Ongoing"},
	jpillora + ".Backoff.Duration": {Settings: []Setting{fixed(Delay, 100*millisecond), fixed(Factor, 2), fixed(MaxDelay, 10*second)}},
}
