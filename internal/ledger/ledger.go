// Package ledger keeps the results of long work in a folder, so that the work can
// be stopped, shared between machines and taken up again.
//
// Each writer appends to a log of its own, so that no lock is needed, on any file
// system. A line is the CRC-32 of a result's JSON, a space, and that JSON. A line
// that a crash or a full disk cut short fails its check, and its task runs again.
package ledger

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

const logSuffix = ".log"

// Format describes one kind of result. Several kinds can share a folder.
type Format[R any] struct {
	// Name and Version begin the name of each log, as in results-v1-.
	Name    string
	Version int
	// Describe returns a result's key, and whether it records a failure.
	Describe func(R) (key string, failed bool)
}

func (f Format[R]) prefix() string { return fmt.Sprintf("%s-v%d-", f.Name, f.Version) }

// Parse returns the result on a line of a log, unless the line is damaged.
func (Format[R]) Parse(line []byte) (r R, ok bool) {
	_, body, _ := bytes.Cut(bytes.TrimSuffix(line, []byte("\n")), []byte(" "))
	ok = bytes.Equal(line, Frame(body)) && json.Unmarshal(body, &r) == nil
	return r, ok
}

// Ledger is a folder's results of one kind. Several goroutines, processes and
// machines may use one at once.
type Ledger[R any] struct {
	dir    string
	format Format[R]

	mu      sync.Mutex
	results map[string]R
	read    map[string]int64 // bytes of each log that are in results
	log     string           // the name of ours, once it has one
}

// Open makes the folder if need be, and reads its results.
func Open[R any](dir string, format Format[R]) (*Ledger[R], error) {
	if dir == "" {
		return nil, errors.New("the store needs the name of a folder")
	}
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o777)
	}
	if err != nil {
		return nil, fmt.Errorf("the store: %w", err)
	}
	l := &Ledger[R]{dir: dir, format: format, results: map[string]R{}, read: map[string]int64{}}
	return l, l.Refresh()
}

// Dir returns the absolute path of the folder.
func (l *Ledger[R]) Dir() string { return l.dir }

// Refresh reads the results that other processes have added.
func (l *Ledger[R]) Refresh() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	entries, err := os.ReadDir(l.dir)
	if err != nil {
		return fmt.Errorf("the store: %w", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, l.format.Name+"-v") || !strings.HasSuffix(name, logSuffix) || name == l.log {
			continue
		}
		if !strings.HasPrefix(name, l.format.prefix()) {
			return fmt.Errorf("%s is in a later format than this release reads; upgrade TATEE", filepath.Join(l.dir, name))
		}
		if err := l.readLog(name); err != nil {
			return fmt.Errorf("the store: %w", err)
		}
	}
	return nil
}

func (l *Ledger[R]) readLog(name string) error {
	file, err := os.Open(filepath.Join(l.dir, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Seek(l.read[name], io.SeekStart); err != nil {
		return err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	// A line is passed only once it is good: on a shared file system the rest of a bad one may be on its way.
	at := l.read[name]
	for line := range bytes.Lines(text) {
		at += int64(len(line))
		if r, ok := l.format.Parse(line); ok {
			l.read[name] = at
			key, _ := l.format.Describe(r)
			if _, known := l.results[key]; !known {
				l.results[key] = r
			}
		}
	}
	return nil
}

// Frame returns the line of a log that holds the given JSON.
func Frame(body []byte) []byte { return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(body), body) }

func (l *Ledger[R]) put(r R) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.log = cmp.Or(l.log, l.format.prefix()+rand.Text()+logSuffix)
	if err := appendDurably(filepath.Join(l.dir, l.log), Frame(body)); err != nil {
		l.log = "" // it may end in half a line
		return fmt.Errorf("saving a result: %w; those saved before are safe", err)
	}
	key, _ := l.format.Describe(r)
	l.results[key] = r
	return nil
}

func appendDurably(path string, line []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Sync(), file.Close())
}

// Get returns a result, if the ledger had it when last refreshed.
func (l *Ledger[R]) Get(key string) (R, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	r, ok := l.results[key]
	return r, ok
}

// Missing returns the positions of the keys that have no result, less any repeats.
func (l *Ledger[R]) Missing(keys []string) (missing []int) {
	seen := map[string]bool{}
	for k, key := range keys {
		if _, done := l.Get(key); !done && !seen[key] {
			missing, seen[key] = append(missing, k), true
		}
	}
	return missing
}

// All returns every result, in order of key.
func (l *Ledger[R]) All() []R {
	l.mu.Lock()
	defer l.mu.Unlock()
	all := make([]R, 0, len(l.results))
	for _, key := range slices.Sorted(maps.Keys(l.results)) {
		all = append(all, l.results[key])
	}
	return all
}
