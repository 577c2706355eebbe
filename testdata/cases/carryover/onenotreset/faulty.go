// Package onenotreset: the body clears the cursor and both sums but not the
// slice, so after an abort the same vouchers are reported as lapsed twice.
package onenotreset

import (
	"context"

	"cloud.google.com/go/spanner"
)

func (v *Vouchers) Lapse(ctx context.Context, report func([]Lapsed)) (total int64, err error) {
	page := func(after string) (last string, count, cents int64, lapsed []Lapsed, err error) {
		_, err = v.client.ReadWriteTransaction(ctx, func(ctx context.Context, tx *spanner.ReadWriteTransaction) error {
			last = ""
			count = 0
			cents = 0
			return tx.Query(ctx, lapseAfter(after)).Do(func(row *spanner.Row) error {
				var l Lapsed
				if err := row.Columns(&l.Code, &l.Cents); err != nil {
					return err
				}
				last = max(last, l.Code)
				count++
				cents += l.Cents
				if report != nil {
					lapsed = append(lapsed, l) // want "carryover: "
				}
				return nil
			})
		})
		return last, count, cents, lapsed, err
	}

	for cursor := ""; ; {
		last, count, cents, lapsed, err := page(cursor)
		if err != nil || count == 0 {
			return total, err
		}
		if report != nil {
			report(lapsed)
		}
		total += cents
		cursor = last
	}
}
