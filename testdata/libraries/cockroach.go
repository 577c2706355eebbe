package libraries

import (
	"context"
	"database/sql"
	"time"

	"github.com/cockroachdb/cockroach-go/v2/crdb"
)

// Cockroach uses cockroach-go's crdb.
type Cockroach struct{}

func (Cockroach) Defaults(ctx context.Context, s Server) error {
	return crdb.ExecuteTx(ctx, s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) MaxRetries(ctx context.Context, s Server) error {
	return crdb.ExecuteTx(crdb.WithMaxRetries(ctx, 3), s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) ZeroRetriesIsForever(_ context.Context, s Server) error {
	return crdb.ExecuteTx(crdb.WithMaxRetries(context.Background(), 0), s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) NegativeRetries(ctx context.Context, s Server) error {
	return crdb.ExecuteTx(crdb.WithMaxRetries(ctx, crdb.NoRetries), s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) NoRetries(ctx context.Context, s Server) error {
	return crdb.ExecuteTx(crdb.WithNoRetries(ctx), s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) LimitPolicy(ctx context.Context, s Server) error {
	ctx = crdb.WithRetryPolicy(ctx, &crdb.LimitBackoffRetryPolicy{RetryLimit: 4, Delay: time.Second})
	return crdb.ExecuteTx(ctx, s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) ExponentialPolicy(ctx context.Context, s Server) error {
	ctx = crdb.WithRetryPolicy(ctx, &crdb.ExpBackoffRetryPolicy{BaseDelay: time.Second, MaxDelay: 8 * time.Second})
	return crdb.ExecuteTx(ctx, s.DB(), nil, func(*sql.Tx) error { return s.Ping() })
}

func (Cockroach) Execute(_ context.Context, s Server) error {
	return crdb.Execute(s.Ping)
}

func (Cockroach) ExecuteCtx(ctx context.Context, s Server) error {
	return crdb.ExecuteCtx(ctx, func(context.Context, ...any) error { return s.Ping() })
}
