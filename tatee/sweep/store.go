package sweep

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

// Each writer appends to a log of its own, so that no lock is needed, on any file
// system. A line is the CRC-32 of a result's JSON, a space, and that JSON. A line
// that a crash or a full disk cut short fails its check, and its trial runs again.
const (
	logPrefix = "results-v1-"
	logSuffix = ".log"
)

// Store is a folder of results. Several goroutines, processes and machines may use one at once.
type Store struct {
	dir string

	mu      sync.Mutex
	results map[Key]Result
	read    map[string]int64 // bytes of each log that are in results
	log     string           // the name of ours, once it has one

	settings recentSettings
}

// Open opens a store, making its folder if need be, and reads its results.
func Open(dir string) (*Store, error) {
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
	s := &Store{dir: dir, results: map[Key]Result{}, read: map[string]int64{}}
	return s, s.Refresh()
}

// Dir returns the absolute path of the store's folder.
func (s *Store) Dir() string { return s.dir }

// Refresh reads the results that other processes have added.
func (s *Store) Refresh() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	entries, err := os.ReadDir(s.dir)
	if err != nil {
		return fmt.Errorf("the store: %w", err)
	}
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasPrefix(name, "results-v") || !strings.HasSuffix(name, logSuffix) || name == s.log {
			continue
		}
		if !strings.HasPrefix(name, logPrefix) {
			return fmt.Errorf("%s is in a later format than this release reads; upgrade TATEE", filepath.Join(s.dir, name))
		}
		if err := s.readLog(name); err != nil {
			return fmt.Errorf("the store: %w", err)
		}
	}
	return nil
}

func (s *Store) readLog(name string) error {
	file, err := os.Open(filepath.Join(s.dir, name))
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if _, err := file.Seek(s.read[name], io.SeekStart); err != nil {
		return err
	}
	text, err := io.ReadAll(file)
	if err != nil {
		return err
	}
	// A line is passed only once it is good: on a shared file system the rest of a bad one may be on its way.
	at := s.read[name]
	for line := range bytes.Lines(text) {
		at += int64(len(line))
		var r Result
		if _, body, _ := bytes.Cut(line, []byte(" ")); bytes.Equal(line, frame(bytes.TrimSuffix(body, []byte("\n")))) && json.Unmarshal(body, &r) == nil {
			s.read[name] = at
			if _, known := s.results[r.Key]; !known {
				s.results[r.Key] = r
			}
		}
	}
	return nil
}

func frame(body []byte) []byte { return fmt.Appendf(nil, "%08x %s\n", crc32.ChecksumIEEE(body), body) }

func (s *Store) put(r Result) error {
	body, err := json.Marshal(r)
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.log = cmp.Or(s.log, logPrefix+rand.Text()+logSuffix)
	if err := appendDurably(filepath.Join(s.dir, s.log), frame(body)); err != nil {
		s.log = "" // it may end in half a line
		return fmt.Errorf("saving a result: %w; those saved before are safe", err)
	}
	s.results[r.Key] = r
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

// Get returns a trial's result, if the store had it when last refreshed.
func (s *Store) Get(t Trial) (Result, bool) { return s.get(t.Key()) }

func (s *Store) get(key Key) (Result, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	r, ok := s.results[key]
	return r, ok
}

// Missing returns the trials that have no result, in order and without repeats.
func (s *Store) Missing(trials []Trial) (missing []Trial) {
	seen := map[Key]bool{}
	for _, t := range trials {
		key := t.Key()
		if _, done := s.get(key); !done && !seen[key] {
			missing, seen[key] = append(missing, t), true
		}
	}
	return missing
}

// All returns every result, in order of key. It includes those of other versions
// of the code, which Get never returns.
func (s *Store) All() []Result {
	s.mu.Lock()
	defer s.mu.Unlock()
	all := make([]Result, 0, len(s.results))
	for _, key := range slices.Sorted(maps.Keys(s.results)) {
		all = append(all, s.results[key])
	}
	return all
}
