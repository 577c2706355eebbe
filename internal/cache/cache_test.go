package cache

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func key(name string) Key { return NewHash(name).Sum() }

func has(c *Cache, name string) bool {
	var value string
	return c.Get(key(name), &value) && value == name
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func putAged(t *testing.T, c *Cache, name string, age time.Duration) {
	t.Helper()
	c.Put(key(name), name)
	then := time.Now().Add(-age)
	must(t, os.Chtimes(c.path(key(name)), then, then))
}

func TestEntryBelongsToOneKeyAndBinary(t *testing.T) {
	c := Open(filepath.Join(t.TempDir(), "new"))
	c.Put(key("a"), "a")
	c.Put(key("b"), "b")
	if !has(c, "a") || has(c, "c") {
		t.Error("want a, and no c")
	}
	if has(&Cache{dir: c.dir, salt: key("another binary")}, "a") {
		t.Error("another binary sees the entry")
	}
	must(t, os.Rename(c.path(key("a")), c.path(key("b"))))
	if _, ok := c.GetBytes(key("b")); ok {
		t.Error("an entry is valid under another name")
	}
}

func TestHashKeepsValuesApart(t *testing.T) {
	if NewHash("ab", "c").Sum() == NewHash("a", "bc").Sum() {
		t.Error("neighbouring values blend")
	}
}

func TestEnvVar(t *testing.T) {
	dir := t.TempDir()
	t.Setenv(EnvVar, dir)
	Open("").Put(key("a"), "a")
	if !has(Open(dir), "a") {
		t.Errorf("%s does not move the cache", EnvVar)
	}
	t.Setenv(EnvVar, "off")
	off := Open("")
	off.Put(key("a"), "a")
	if off.Trim(); has(off, "a") {
		t.Error("the cache is not off")
	}
}

func TestTrimRemovesIdleEntriesOnly(t *testing.T) {
	c := Open(t.TempDir())
	putAged(t, c, "fresh", time.Minute)
	putAged(t, c, "idle", 2*maxIdle)
	putAged(t, c, "used", 2*maxIdle)
	has(c, "used")
	idle := c.path(key("idle"))
	leftover, foreign := idle+".123", filepath.Join(filepath.Dir(idle), "notes.txt")
	must(t, os.Link(idle, leftover))
	must(t, os.Link(idle, foreign))

	c.Trim()
	for path, want := range map[string]bool{
		c.path(key("fresh")): true, c.path(key("used")): true, foreign: true, idle: false, leftover: false,
	} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: kept %t, want %t", path, err == nil, want)
		}
	}
	putAged(t, c, "idle", 2*maxIdle)
	if c.Trim(); !has(c, "idle") {
		t.Error("trimmed twice within the hour")
	}
}

func TestTrimKeepsTheNewestWithinTheLimit(t *testing.T) {
	c := Open(t.TempDir())
	putAged(t, c, "old", 2*time.Minute)
	putAged(t, c, "new", time.Minute)
	info, err := os.Stat(c.path(key("new")))
	must(t, err)
	if c.trim(info.Size()); has(c, "old") || !has(c, "new") {
		t.Error("want only the newer entry")
	}
}
