package experiments

import (
	"bytes"
	"context"
	_ "embed"
	"slices"
	"sync"

	"github.com/klauspost/compress/zstd"
)

// shippedLog is the standard profile's trials as we ran them: a log of the store's format, packed with zstd.
// `make ship` writes it.
//
//go:embed trials.log.zst
var shippedLog []byte

// shipped returns those trials by their keys. A key includes the version of its method, so none serves after the numerics change.
var shipped = sync.OnceValue(func() map[string]record {
	records := map[string]record{}
	unpacked, err := zstd.DecodeTo(nil, shippedLog)
	if err != nil {
		panic(err) // a test reads it
	}
	for line := range bytes.Lines(unpacked) {
		if r, ok := logFormat.Parse(line); ok {
			records[r.Key] = r
		}
	}
	return records
})

// find returns a trial's record from those that are shipped, or else from the store.
func (s *Study) find(key string) (record, bool) {
	if r, found := s.findShipped(key); found {
		return r, true
	}
	return s.results.Get(key)
}

func (s *Study) findShipped(key string) (r record, found bool) {
	if !s.Recompute && s.profile != Quick {
		r, found = shipped()[key]
	}
	return r, found
}

// IsShipped reports whether an experiment's results are exactly those that we ship, so that words about ours hold for them.
func (s *Study) IsShipped(ctx context.Context, name Name) (bool, error) {
	tasks, err := s.tasks(ctx, []Name{name})
	return s.profile == Standard && !slices.ContainsFunc(tasks, func(t task) bool {
		_, found := s.findShipped(t.key)
		return !found
	}), err
}
