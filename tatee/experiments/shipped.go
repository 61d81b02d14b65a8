package experiments

import (
	"bytes"
	_ "embed"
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

// find returns a trial's record from the store, or else from those that are shipped.
func (s *Study) find(key string) (record, bool) {
	r, found := s.results.Get(key)
	if !found && !s.Recompute && s.profile != Quick {
		r, found = shipped()[key]
	}
	return r, found
}
