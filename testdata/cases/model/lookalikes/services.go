package lookalikes

import (
	"context"
	"database/sql"
	"errors"
	"log"
	"net"
	"os"
	"sync/atomic"
	"syscall"
	"time"
)

func Ticker(ctx context.Context, db *sql.DB) {
	ticker := time.NewTicker(time.Minute)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			if _, err := db.ExecContext(ctx, "DELETE FROM sessions WHERE expired"); err != nil {
				log.Print(err)
			}
		}
	}
}

func Worker(db *sql.DB, jobs <-chan int) {
	for job := range jobs {
		if _, err := db.Exec("INSERT INTO done (job) VALUES ($1)", job); err != nil {
			time.Sleep(time.Second)
			continue
		}
	}
}

func Heartbeat(db *sql.DB) {
	for {
		if err := db.Ping(); err != nil {
			log.Print(err)
		}
		time.Sleep(time.Minute)
	}
}

func Interrupted(dir string) error {
	for {
		if err := syscall.Chdir(dir); err != syscall.EINTR {
			return err
		}
	}
}

func Supervisor(stop <-chan struct{}, address string, serve func(net.Conn) error) {
	pause := time.Second
	for {
		if conn, err := net.Dial("tcp", address); err == nil {
			pause = time.Second
			log.Print(serve(conn))
			conn.Close()
		}
		select {
		case <-stop:
			return
		case <-time.After(pause):
			pause = min(2*pause, time.Minute)
		}
	}
}

func FanIn(results <-chan error, workers int) (last error) {
	for range workers {
		if last = <-results; last == nil {
			return nil
		}
	}
	return last
}

func Poll(ctx context.Context, path string) error {
	for {
		info, err := os.Stat(path)
		if err == nil && info.Size() > 0 {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(time.Second):
		}
	}
}

func Accept(listener net.Listener, serve func(net.Conn)) error {
	var pause time.Duration
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return err
		}
		if err != nil {
			pause = min(2*pause+time.Millisecond, time.Second)
			time.Sleep(pause)
			continue
		}
		pause = 0
		go serve(conn)
	}
}

func CompareAndSwap(peak *atomic.Int64, value int64) {
	for {
		old := peak.Load()
		if value <= old || peak.CompareAndSwap(old, value) {
			return
		}
	}
}
