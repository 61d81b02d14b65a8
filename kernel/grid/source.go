package grid

import (
	"context"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

// Source is an entry in the menu of data.
type Source struct {
	Name string
	// Config names the columns. It may also hold settings that no widget sets.
	Config tatee.Config
	// Load is first called when the source is chosen, and not again once it succeeds.
	Load func(context.Context) (*sweep.Data, error)

	// rows is set by [Table].
	rows *table.Table
}

// Table returns a source for a table, with its treatment and outcome columns.
// Every other column is a covariate, unless the source's Config is then changed.
func Table(name string, t *table.Table, treatment, outcome string) Source {
	return Source{
		Name: name, Config: tatee.Config{Treatment: treatment, Outcome: outcome}, rows: t,
		Load: func(context.Context) (*sweep.Data, error) { return sweep.NewData(name, t, nil) },
	}
}

// contents is a source that has been read.
type contents struct {
	data    *sweep.Data
	preview *tatee.Summary
}

// read loads the source and, if it is a user's table, finds how a fit would take it.
func (s Source) read(ctx context.Context) (*contents, error) {
	data, err := s.Load(ctx)
	if err != nil || s.rows == nil {
		return &contents{data: data}, err
	}
	preview, err := s.Config.Preview(s.rows)
	return &contents{data, &preview}, err
}

// builtIn returns the simulator, and the benchmarks that can be downloaded and
// are small enough to search while one watches.
func builtIn() []Source {
	type loaded = *datasets.Data
	source := func(name string, load func(context.Context) (loaded, error)) Source {
		return Source{Name: name, Config: tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome},
			Load: func(ctx context.Context) (*sweep.Data, error) {
				data, err := load(ctx)
				if err != nil {
					return nil, err
				}
				return sweep.FromDataset(data)
			}}
	}
	return []Source{
		source("Simulator", func(context.Context) (loaded, error) {
			return datasets.Simulate(datasets.Simulation{Rows: 600, Seed: 1})
		}),
		source("IHDP", func(ctx context.Context) (loaded, error) { return datasets.IHDP(ctx, 1) }),
		source("NHEFS", datasets.NHEFS),
		source("Jobs", datasets.Jobs),
		source("ACIC 2016", func(ctx context.Context) (loaded, error) { return datasets.ACIC2016Causallib(ctx, 1) }),
		source("ACIC 2018", datasets.ACIC2018),
		source("Twins", func(ctx context.Context) (loaded, error) { return datasets.Twins(ctx, 1) }),
	}
}
