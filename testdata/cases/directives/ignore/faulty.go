package ignore

import (
	"database/sql"
	"time"
)

func NoReason(db *sql.DB) error {
	//retryvet:ignore unbounded // want "^directive: malformed"
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func UnknownRule(db *sql.DB) error {
	//retryvet:ignore endless no such rule // want `^directive: unknown rule "endless".*unbounded`
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func OtherRule(db *sql.DB) error {
	//retryvet:ignore insidetx not the rule that fires // want "^directive: no insidetx finding"
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func NotDirectives(db *sql.DB) error {
	// retryvet:ignore unbounded a space makes it prose
	/*retryvet:ignore unbounded so does a block comment*/
	for { // want "^unbounded: "
		if db.Ping() == nil {
			break
		}
		time.Sleep(time.Second)
	}
	return nil
}

func Malformed() {
	//retryvet:silence unbounded no such verb // want `^directive: .*unknown directive "silence"`
	//retryvet: ignore unbounded a space after the colon // want "^directive: malformed"
	//retryvet:ignore // want "^directive: malformed"
}

//retryvet:ignore unbounded the loop is gone // want "^directive: no unbounded finding"
func Unused() {}

func Misplaced() {
	//retryvet:retries // want "^directive: .*has no effect here"
}

//retryvet:effect // want "^directive: .*has no effect here"
type NotAFunction struct{}
