// Package lookalikes has loops that go round after an error but are no retries.
// None may be listed or reported. In this file, each round has other input.
package lookalikes

import (
	"bufio"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"time"
)

func Batch(db *sql.DB, ids []int) {
	for _, id := range ids {
		if _, err := db.Exec("DELETE FROM jobs WHERE id = $1", id); err != nil {
			log.Print(err)
			continue
		}
	}
}

func BatchByIndex(paths []string) (removed int) {
	for i := 0; i < len(paths); i++ {
		if err := os.Remove(paths[i]); err != nil {
			time.Sleep(time.Millisecond)
			continue
		}
		removed++
	}
	return removed
}

func ShrinkingBatch(paths []string) {
	for len(paths) > 0 {
		err := os.Remove(paths[0])
		paths = paths[1:]
		if err != nil {
			continue
		}
		log.Print("removed one")
	}
}

func FirstLayout(text string) (t time.Time, err error) {
	for _, layout := range []string{time.RFC3339, time.RFC1123} {
		if t, err = time.Parse(layout, text); err == nil {
			return t, nil
		}
	}
	return t, err
}

func NearestParent(dir string) (string, error) {
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir, nil
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			return "", fs.ErrNotExist
		}
		dir = parent
	}
}

func Stream(decoder *json.Decoder, out chan<- string) {
	for {
		var frame string
		err := decoder.Decode(&frame)
		if errors.Is(err, io.EOF) {
			return
		}
		if err != nil {
			continue
		}
		out <- frame
	}
}

func LongLine(r *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, err := r.ReadSlice('\n')
		line = append(line, part...)
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func Collision(dir string) (*os.File, error) {
	for {
		name := filepath.Join(dir, fmt.Sprint(rand.Uint32()))
		file, err := os.OpenFile(name, os.O_CREATE|os.O_EXCL, 0o600)
		if os.IsExist(err) {
			continue
		}
		return file, err
	}
}

func Failover(servers []string, base int) (conn net.Conn, err error) {
	for i := range len(servers) {
		if conn, err = net.Dial("tcp", servers[(base+i)%len(servers)]); err == nil {
			return conn, nil
		}
	}
	return nil, err
}

type Pages interface {
	List(ctx context.Context, cursor string) (items []string, next string, err error)
}

var ErrLastPage = errors.New("last page")

func Paginate(ctx context.Context, pages Pages) (all []string, err error) {
	for cursor, last := "", false; !last; {
		items, next, err := pages.List(ctx, cursor)
		if last = errors.Is(err, ErrLastPage); err != nil && !last {
			return nil, err
		}
		all, cursor = append(all, items...), next
	}
	return all, nil
}

func PartialWrite(conn net.Conn, data []byte) (sent int, err error) {
	for {
		n, err := conn.Write(data[sent:])
		sent += n
		if sent == len(data) || n == 0 || !errors.Is(err, os.ErrDeadlineExceeded) {
			return sent, err
		}
	}
}

func RemoveTree(dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return os.Remove(dir)
	}
	for _, entry := range entries {
		if err := RemoveTree(filepath.Join(dir, entry.Name())); err != nil {
			log.Print(err)
		}
	}
	return os.Remove(dir)
}

func Fallback(primary, spare string) ([]byte, error) {
	data, err := os.ReadFile(primary)
	if err != nil {
		data, err = os.ReadFile(spare)
	}
	return data, err
}

// RetryWithBackoff shows that names and comments do not make a retry.
func RetryWithBackoff(attempts []string) (retries int) {
	for _, attempt := range attempts {
		if _, err := os.Stat(attempt); err != nil {
			retries++
		}
	}
	return retries
}

func RootCause(err error) error {
	for {
		inner := errors.Unwrap(err)
		if inner == nil {
			return err
		}
		err = inner
	}
}
