// Package pagedappend collects pages into a slice that outlives the
// transaction. After a serialization failure the early pages appear twice.
package pagedappend

import "context"

// Overdue lists every overdue loan.
func (s *Store) Overdue(ctx context.Context) ([]Loan, error) {
	var loans []Loan
	err := s.db.ExecTx(ctx, func(q Queries) error {
		return eachPage(func(offset int) (int, error) {
			rows, err := q.OverdueLoans(ctx, offset, pageSize)
			if err != nil {
				return 0, err
			}
			loans = append(loans, rows...) // want "carryover: "
			return len(rows), nil
		})
	})
	if err != nil {
		return nil, err
	}
	return loans, nil
}
