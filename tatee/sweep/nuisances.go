package sweep

import (
	"context"
	"path/filepath"
	"slices"
	"sync"

	"github.com/tatee-go/tatee/internal/sealed"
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
	if sealed.Read(path, &shared.CrossFitted) != nil {
		q.Config.Threads = threads
		if shared.CrossFitted, err = tatee.CrossFit(ctx, shared.table, q.Config); err != nil {
			return shared, err
		}
		if err := sealed.Write(path, shared.CrossFitted); err != nil {
			return shared, err
		}
	}
	s.settings.recent = slices.Concat(recent[max(0, len(recent)-3):], []keyedSetting{{key, shared}})
	return shared, nil
}
