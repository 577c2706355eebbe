package cache

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

const (
	trimInterval = time.Hour
	maxIdle      = 7 * 24 * time.Hour
	maxBytes     = 1 << 30
)

// Trim removes the entries that have not been used for a week, and then the
// least recently used ones beyond 1 GiB. It does so at most once an hour.
func (c *Cache) Trim() {
	if c == nil {
		return
	}
	marker := filepath.Join(c.dir, "retryvet-trimmed")
	if info, err := os.Stat(marker); err == nil && time.Since(info.ModTime()).Abs() < trimInterval {
		return
	}
	if os.WriteFile(marker, []byte("retryvet last trimmed its cache when it wrote this file.\n"), 0o666) == nil {
		c.trim(maxBytes)
	}
}

func (c *Cache) trim(limit int64) {
	// The folder may be one that holds the user's files too.
	isEntry := regexp.MustCompile(`^[0-9a-f]{64}(\.[0-9]+)?$`).MatchString
	var entries []fs.FileInfo
	for _, shard := range "0123456789abcdef" {
		files, _ := os.ReadDir(filepath.Join(c.dir, string(shard)))
		for _, file := range files {
			if info, err := file.Info(); err == nil && isEntry(file.Name()) {
				entries = append(entries, info)
			}
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		total += entry.Size()
		if total > limit || time.Since(entry.ModTime()) > maxIdle {
			_ = os.Remove(filepath.Join(c.dir, entry.Name()[:1], entry.Name()))
		}
	}
}
