// Package cache keeps values on disk between runs. It never fails: whatever
// cannot be written is dropped, and whatever is missing or damaged is a miss.
package cache

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/hex"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"time"
)

// EnvVar names the variable that moves the cache, or switches it "off".
const EnvVar = "RETRYVET_CACHE"

// Cache is a folder of entries that any number of processes may share.
// A nil Cache holds nothing.
type Cache struct {
	dir  string
	salt Key
}

// Open returns the running binary's cache in dir, or nil if there can be none.
// An empty dir means EnvVar, or else a folder in the user's cache directory.
func Open(dir string) *Cache {
	if dir == "" {
		dir = os.Getenv(EnvVar)
	}
	if dir == "off" {
		return nil
	}
	if dir == "" {
		home, err := os.UserCacheDir()
		if err != nil {
			return nil
		}
		dir = filepath.Join(home, "retryvet")
	}
	salt, err := executableKey()
	if err != nil {
		return nil
	}
	return &Cache{dir: dir, salt: salt}
}

// Get decodes the entry for key into value and reports whether there was one.
func (c *Cache) Get(key Key, value any) bool {
	data, ok := c.GetBytes(key)
	return ok && gob.NewDecoder(bytes.NewReader(data)).Decode(value) == nil
}

// Put stores value, which gob must be able to encode, under key.
func (c *Cache) Put(key Key, value any) {
	var data bytes.Buffer
	if c != nil && gob.NewEncoder(&data).Encode(value) == nil {
		c.PutBytes(key, data.Bytes())
	}
}

// GetBytes returns the entry for key.
func (c *Cache) GetBytes(key Key) ([]byte, bool) {
	if c == nil {
		return nil, false
	}
	path := c.path(key)
	file, err := os.Open(path)
	if err != nil {
		return nil, false
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	if err != nil || info.Size() < crc32.Size {
		return nil, false
	}
	content := make([]byte, info.Size())
	if _, err := io.ReadFull(file, content); err != nil {
		return nil, false
	}
	sum, data := content[:crc32.Size], content[crc32.Size:]
	if !bytes.Equal(sum, checksum(path, data)) {
		return nil, false
	}
	if now := time.Now(); now.Sub(info.ModTime()) > trimInterval {
		_ = os.Chtimes(path, now, now) // Trim goes by the time of last use.
	}
	return data, true
}

// PutBytes stores data under key. Readers see all of it or nothing.
func (c *Cache) PutBytes(key Key, data []byte) {
	if c == nil {
		return
	}
	path := c.path(key)
	dir, name := filepath.Split(path)
	file, err := os.CreateTemp(dir, name+".*")
	if os.IsNotExist(err) && os.MkdirAll(dir, 0o777) == nil {
		file, err = os.CreateTemp(dir, name+".*")
	}
	if err != nil {
		return
	}
	// There is no sync: the checksum catches what a crash leaves behind.
	_, err = file.Write(append(checksum(path, data), data...))
	if closeErr := file.Close(); err != nil || closeErr != nil || os.Rename(file.Name(), path) != nil {
		_ = os.Remove(file.Name())
	}
}

func (c *Cache) path(key Key) string {
	salted := NewHash().Keys(c.salt, key).Sum()
	name := hex.EncodeToString(salted[:])
	return filepath.Join(c.dir, name[:1], name)
}

// checksum covers the name too, so that an entry is valid under no other key.
func checksum(path string, data []byte) []byte {
	sum := crc32.ChecksumIEEE([]byte(filepath.Base(path)))
	return binary.BigEndian.AppendUint32(nil, crc32.Update(sum, crc32.IEEETable, data))
}
