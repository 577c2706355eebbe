package sites

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/go-sql-driver/mysql"
	"github.com/jackc/pgx/v5/pgconn"
)

func archive(db *sql.DB) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback()
	if _, err := tx.Exec("UPDATE orders SET archived = true"); err != nil {
		return err
	}
	return tx.Commit()
}

func conflicted(err error) bool {
	var pgErr *pgconn.PgError
	return errors.As(err, &pgErr) && (pgErr.Code == "40001" || pgErr.Code == "40P01")
}

func ByConstants(db *sql.DB) (err error) {
	for range 3 { // site: range; transaction: owns; errors: 40001, 40P01
		if err = archive(db); !conflicted(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

var transient = map[uint16]bool{1205: true, 1213: true}

func ByTable(db *sql.DB) (err error) {
	for range 3 { // site: range; transaction: owns; errors: 1205, 1213
		err = archive(db)
		var mysqlErr *mysql.MySQLError
		if !errors.As(err, &mysqlErr) || !transient[mysqlErr.Number] {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func ByMessage(db *sql.DB) (err error) {
	for range 3 { // site: range; transaction: owns; errors: "database is locked"
		if err = archive(db); err == nil || !strings.Contains(err.Error(), "database is locked") {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

var ErrBusy = errors.New("busy")

func BySentinel(ctx context.Context, lock func(context.Context) error) (err error) {
	for range 3 { // site: range; transaction: none; errors: sites.ErrBusy
		if err = lock(ctx); !errors.Is(err, ErrBusy) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}

func Inside(tx *sql.Tx) (err error) {
	for range 3 { // site: range; transaction: inside; errors: 40001, 40P01 // want "^insidetx: "
		if _, err = tx.Exec("UPDATE orders SET archived = true"); !conflicted(err) {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
	return err
}
