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
	// Any other error comes again in the first trial.
	if source.Simulated = errors.Is(s.load(ctx, source), datasets.ErrUnavailable); source.Simulated && !slices.Contains(stamp.Simulated, string(name)) {
		stamp.Simulated = append(stamp.Simulated, string(name))
	}
	return source
}

// load returns the error of reading a source. It tries each once.
func (s *Study) load(ctx context.Context, source measure.Source) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	err, tried := s.loaded[source]
	if !tried {
		if _, _, err = source.Load(ctx, 0, nil); ctx.Err() == nil {
			s.loaded[source] = err
		}
	}
	return err
}

// checkSources reads each benchmark that the trials need, so that an absent one stops a run at its start.
func (s *Study) checkSources(ctx context.Context, tasks []task) error {
	for _, t := range tasks {
		if t.source.Benchmark == "" {
			continue
		}
		if err := s.load(ctx, t.source); err != nil {
			return fmt.Errorf("the %s profile needs %s: %w", s.profile, t.source.Benchmark, err)
		}
	}
	return nil
}

// Skipped is an experiment whose missing trials need data that cannot be had.
type Skipped struct {
	Name Name
	// Cause wraps [datasets.ErrUnavailable].
	Cause error
}

// Runnable parts the named experiments, or with no name all, into those that can be finished here and those that cannot.
func (s *Study) Runnable(ctx context.Context, names ...Name) (runnable []Name, skipped []Skipped, _ error) {
	if len(names) == 0 {
		names = Names()
	}
	for _, name := range names {
		tasks, err := s.tasks(ctx, []Name{name})
		if err == nil {
			err = s.checkSources(ctx, s.missing(tasks))
		}
		switch {
		case err == nil:
			runnable = append(runnable, name)
		case errors.Is(err, datasets.ErrUnavailable):
			skipped = append(skipped, Skipped{name, err})
		default:
			return nil, nil, err
		}
	}
	return runnable, skipped, nil
}
