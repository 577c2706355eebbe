package catalog

// PreconditionWords mark an effect that the rest of a transaction may count on, so that no fix moves it past the commit.
var PreconditionWords = words("charge,charges,refund,refunds,pay,payment,payments,payout,transfer,transfers,debit,withdraw,capture,authorize," +
	"reserve,allocate,book,acquire,provision,create,upload")
