package experiments

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// source returns the rows that stand for a benchmark, and notes in the stamp if they are simulated.
func (s *Study) source(ctx context.Context, name measure.Benchmark, stamp *Stamp) measure.Source {
	source := measure.Source{Benchmark: name, Rows: s.mostRows}
	if name == measure.ACIC2016 {
		source.Setting = 1
	}
	if s.profile != Quick {
		return source
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.absent[name]; !known {
		_, _, err := source.Load(ctx, 0, nil) // any other error comes again in the first trial
		s.absent[name] = errors.Is(err, datasets.ErrUnavailable)
	}
	if source.Simulated = s.absent[name]; source.Simulated && !slices.Contains(stamp.Simulated, string(name)) {
		stamp.Simulated = append(stamp.Simulated, string(name))
	}
	return source
}

// checkSources reads each benchmark that a missing trial needs, so that an absent one stops a run at its start.
func (s *Study) checkSources(ctx context.Context, tasks []task) error {
	seen := map[measure.Benchmark]bool{"": true}
	for _, t := range tasks {
		if _, done := s.results.Get(t.key); done || seen[t.source.Benchmark] {
			continue
		}
		seen[t.source.Benchmark] = true
		if _, _, err := t.source.Load(ctx, 0, nil); err != nil {
			return fmt.Errorf("the %s profile needs %s: %w", s.profile, t.source.Benchmark, err)
		}
	}
	return nil
}
