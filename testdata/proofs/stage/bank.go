package main

import (
	"context"
	"database/sql"
	"fmt"
	"net/http"
	"sync"

	"proofs/faulty/bank"
	"proofs/faulty/mariausers"
	"proofs/faulty/pgusers"
	"proofs/faulty/sqliteusers"
)

// raceWithDeposit has a rival add 50 to the first account between the program's read and its write.
func raceWithDeposit(db *database) {
	db.before("UPDATE accounts", func() { must(db.rival.Exec("UPDATE accounts SET balance = balance + 50 WHERE id = 1")) })
}

func withdraw(db *database) string {
	raceWithDeposit(db)
	err := bank.Withdraw(context.Background(), db.program, 1, 10)
	return fmt.Sprintf("%s; writes %d; %s", outcome(err), db.runs, db.balances())
}

func deposit(db *database) string {
	raceWithDeposit(db)
	err := bank.Deposit(context.Background(), db.program, 1, 10)
	return fmt.Sprintf("%s; writes %d; %s", outcome(err), db.runs, db.balances())
}

func fee(db *database) string {
	raceWithDeposit(db)
	var err error
	notices := serve(func(int) int { return http.StatusOK }, func(url string) { err = bank.TakeFee(context.Background(), db.program, url, 1, 10) })
	return fmt.Sprintf("%s; notices %q; %s", outcome(err), bodies(notices), db.balances())
}

func sweep(db *database) string {
	raceWithDeposit(db)
	total, err := bank.Sweep(context.Background(), db.program, []int{1, 2})
	return fmt.Sprintf("%s; swept %d; %s", outcome(err), total, db.balances())
}

// transfer deadlocks the program's credit with a rival that locks the accounts in the other order.
func transfer(db *database) string {
	var rival sync.WaitGroup
	db.before("balance + ", func() {
		tx := must(db.rival.Begin())
		for range 20 { // InnoDB rolls back the transaction that has written less
			must(tx.Exec("INSERT INTO holds VALUES (2)"))
		}
		must(tx.Exec("UPDATE accounts SET balance = 0 WHERE id = 2"))
		rival.Go(func() {
			must(tx.Exec("UPDATE accounts SET balance = 0 WHERE id = 1"))
			check(tx.Rollback())
		})
	})
	err := bank.Transfer(context.Background(), db.program, 1, 2, 10)
	rival.Wait()
	return fmt.Sprintf("%s; writes %d; %s", outcome(err), db.runs, db.balances())
}

var registers = map[string]func(context.Context, *sql.DB, string) error{
	"sqlite": sqliteusers.Register, "postgres": pgusers.Register, "mariadb": mariausers.Register,
}

// register signs up an address that is taken.
func register(db *database) string {
	db.before("INSERT INTO users", func() {})
	err := registers[db.engine](context.Background(), db.program, "ann@example.com")
	return fmt.Sprintf("%s; writes %d", outcome(err), db.runs)
}

func enroll(db *database) string {
	db.before("INSERT INTO users", func() {})
	err := sqliteusers.Enroll(context.Background(), db.program, "ann@example.com")
	return fmt.Sprintf("%s; writes %d", outcome(err), db.runs)
}
