package sweep

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/fxamacker/cbor/v2"

	"github.com/tatee-go/tatee/internal/atomicfile"
	"github.com/tatee-go/tatee/tatee"
)

// recentSettings remembers the last few questions' settings.
type recentSettings struct {
	sync.Mutex
	recent []keyedSetting
}

type keyedSetting struct {
	key Key
	setting
}

// setting returns what t's question needs. The first trial to ask fits the
// nuisances on all the threads, while the others wait.
func (s *Store) setting(ctx context.Context, t Trial, threads int) (shared setting, err error) {
	q := t.question()
	key := q.Key()
	s.settings.Lock()
	defer s.settings.Unlock()
	recent := s.settings.recent
	if k := slices.IndexFunc(recent, func(k keyedSetting) bool { return k.key == key }); k >= 0 {
		return recent[k].setting, nil
	}
	if shared.table, err = q.Data.withNoise(q.Config, q.Noise, q.Draw); err != nil {
		return shared, err
	}
	// The file only saves time, so one that is absent or damaged is made again.
	path := filepath.Join(s.Dir(), "nuisances-"+string(key)+".cbor")
	if readSealed(path, &shared.CrossFitted) != nil {
		q.Config.Threads = threads
		if shared.CrossFitted, err = tatee.CrossFit(ctx, shared.table, q.Config); err != nil {
			return shared, err
		}
		if err := writeSealed(path, shared.CrossFitted); err != nil {
			return shared, err
		}
	}
	s.settings.recent = slices.Concat(recent[max(0, len(recent)-3):], []keyedSetting{{key, shared}})
	return shared, nil
}

// writeSealed replaces a file with the SHA-256 of a value's CBOR, and then that CBOR.
func writeSealed[T any](path string, value T) error {
	body, err := cbor.Marshal(value)
	if err != nil {
		return err
	}
	sum := sha256.Sum256(body)
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(append(sum[:], body...))
		return err
	})
}

func readSealed[T any](path string, value *T) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	if len(data) < sha256.Size || sha256.Sum256(data[sha256.Size:]) != [sha256.Size]byte(data) {
		return fmt.Errorf("%s is damaged: its checksum does not match", path)
	}
	decoder, err := cbor.DecOptions{MaxArrayElements: 1<<31 - 1, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
	if err != nil {
		return err
	}
	return decoder.Unmarshal(data[sha256.Size:], value)
}
