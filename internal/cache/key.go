package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"io"
	"os"
	"sync"
)

// Key is a SHA-256 of everything that an entry depends on.
type Key = [sha256.Size]byte

// Hash builds a Key from a sequence of values.
type Hash struct{ data []byte }

// NewHash returns a Hash that starts with the given strings.
func NewHash(values ...string) *Hash {
	return new(Hash).Strings(values...)
}

// Strings adds values, each with its length so that neighbours cannot blend.
func (h *Hash) Strings(values ...string) *Hash {
	for _, value := range values {
		h.data = append(binary.AppendUvarint(h.data, uint64(len(value))), value...)
	}
	return h
}

// Keys adds other keys.
func (h *Hash) Keys(keys ...Key) *Hash {
	for _, key := range keys {
		h.data = append(h.data, key[:]...)
	}
	return h
}

// Sum returns the key of all that was added.
func (h *Hash) Sum() Key { return sha256.Sum256(h.data) }

var executableKey = sync.OnceValues(func() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	// Unlike the path, this stays the running binary when an upgrade replaces it.
	file, err := os.Open("/proc/self/exe")
	if err != nil {
		if file, err = os.Open(path); err != nil {
			return Key{}, err
		}
	}
	defer func() { _ = file.Close() }()
	hash := sha256.New()
	_, err = io.Copy(hash, file)
	return Key(hash.Sum(nil)), err
})
