package golist

import (
	"crypto/sha256"
	"encoding/binary"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"github.com/retryvet/retryvet/internal/cache"
)

// An input is one aspect of a file or folder, as it was when a listing was made.
type input struct {
	Aspect aspect
	Path   string
	// Stamp is zero for what cannot be read.
	Stamp [16]byte
}

type aspect uint8

const (
	// metadata is size and modification time. It is trusted only outside the user's own code.
	metadata aspect = iota
	content
	// header is a Go file up to the end of its imports, which is all that go list reads.
	header
	// names lists a folder.
	names
	// unknowable marks a file whose bearing on the listing could not be worked out.
	unknowable
)

// clockSlack allows for file systems that round modification times down.
const clockSlack = 2 * time.Second

// stampSettled stamps the inputs. It reports false if one may have changed
// since go list started, because the stamp would then vouch for an older answer.
func (q *Query) stampSettled(inputs []input, started time.Time) bool {
	var unsettled atomic.Bool
	inParallel(inputs, func(in *input) {
		in.Stamp = q.stamp(in)
		info, err := os.Stat(in.Path)
		if in.Aspect == unknowable || err == nil && info.ModTime().After(started.Add(-clockSlack)) {
			unsettled.Store(true)
		}
	})
	return !unsettled.Load()
}

// unchanged reports whether the inputs, seen through the overlay, have their stamps still.
func (q *Query) unchanged(inputs []input) bool {
	for path := range q.Overlay {
		if !slices.ContainsFunc(inputs, func(in input) bool { return in.Path == path && in.Aspect != metadata }) {
			return false
		}
	}
	var changed atomic.Bool
	inParallel(inputs, func(in *input) {
		if !changed.Load() && q.stamp(in) != in.Stamp {
			changed.Store(true)
		}
	})
	return !changed.Load()
}

func (q *Query) stamp(in *input) (stamp [16]byte) {
	var sum cache.Key
	switch in.Aspect {
	case metadata:
		if info, err := os.Stat(in.Path); err == nil {
			binary.BigEndian.PutUint64(sum[:], uint64(info.Size())+1)
			binary.BigEndian.PutUint64(sum[8:], uint64(info.ModTime().UnixNano()))
		}
	case content:
		if text, err := q.readFile(in.Path); err == nil {
			sum = sha256.Sum256(text)
		}
	case header:
		if text, err := q.readFile(in.Path); err == nil {
			sum = sha256.Sum256(headerOf(text))
		}
	case names:
		if entries, err := os.ReadDir(in.Path); err == nil {
			hash := cache.NewHash()
			for _, entry := range entries {
				if !hidden(entry.Name()) {
					hash.Strings(entry.Name(), entry.Type().String())
				}
			}
			sum = hash.Sum()
		}
	}
	return [16]byte(sum[:])
}

// headerOf returns text up to the end of its imports, or all of it if that cannot be found.
func headerOf(text []byte) []byte {
	file, err := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	if err != nil {
		return text
	}
	return text[:file.End()-file.FileStart]
}
