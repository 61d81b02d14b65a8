package tatee

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/table"
)

// Scores are the rows that a fit uses, each with its fold, and with outcomes and
// propensities from models that saw none of that fold. Every average, test and
// comparison of models is a function of them. [Scores.Table] gives them as columns.
type Scores struct {
	*infer.Scores
	// TableRows gives the table's row, counted from 0, for each row that has a score.
	TableRows []int
	// Labels names the arms, the control first.
	Labels []string
	// Categorical names the covariates that were read as labels.
	Categorical []string
	// Data describes the rows, the design and the covariates, as [Config.Preview] does.
	Data Summary
}

// CrossFit returns the scores of data, and fits no model. Of cfg it ignores the method and its settings.
func CrossFit(ctx context.Context, data *table.Table, cfg Config) (*Scores, error) {
	return crossFit(ctx, data, cfg, false)
}

// CrossFitRoughly is [CrossFit] in about a third of the time. Its scores are for comparing models,
// as a search does. Do not estimate an effect from them, since their bias is larger.
func CrossFitRoughly(ctx context.Context, data *table.Table, cfg Config) (*Scores, error) {
	return crossFit(ctx, data, cfg, true)
}

func crossFit(ctx context.Context, data *table.Table, cfg Config, rough bool) (*Scores, error) {
	cfg = cfg.forNuisances()
	if err := cfg.check(); err != nil {
		return nil, err
	}
	f, auto, err := prepare(data, cfg, cfg.auto)
	if err != nil {
		return nil, err
	}
	if err := f.reduce(ctx); err != nil {
		return nil, err
	}
	auto.Rough = rough
	e, err := f.crossFit(ctx, auto, f.study)
	if err != nil {
		return nil, err
	}
	return e.scores, nil
}

// Table returns data, the table that was scored, with these columns after its own:
//
//	fold          counted from 0
//	mu0, mu1      the expected outcomes without and with treatment
//	propensity    the chance of treatment, before any bound
//	score         the doubly robust score, whose weighted mean estimates the average effect
//
// With more than two arms they are fold, mu_ARM and propensity_ARM for each arm, and
// score_ARM for each treatment. For a dose they are fold, mu_outcome and score. Under an instrument they are fold,
// mu_outcome, and the scores of its two effects, score_treatment and score_outcome. A row that was left out has none of them. A name
// that data already has gets the prefix "tatee_".
func (s *Scores) Table(data *table.Table) (*table.Table, error) {
	if data == nil || data.Rows() <= slices.Max(s.TableRows) {
		return nil, errors.New("the table is not the one that was scored")
	}
	columns, taken := data.Columns(), map[string]bool{}
	for _, name := range data.Names() {
		taken[table.Fold(name)] = true
	}
	add := func(name string, value func(i int) float64) {
		for taken[table.Fold(name)] {
			name = "tatee_" + name
		}
		values := slices.Repeat([]float64{math.NaN()}, data.Rows())
		for i, row := range s.TableRows {
			values[row] = value(i)
		}
		columns = append(columns, table.Numbers(name, values))
	}
	mu := func(arm int) func(int) float64 { return func(i int) float64 { return s.Row(i).Mu[arm] } }
	propensity := func(arm int) func(int) float64 { return func(i int) float64 { return s.Row(i).Propensity[arm] } }
	score := func(arm int) func(int) float64 { return func(i int) float64 { return s.Row(i).Effect(arm) } }

	add("fold", func(i int) float64 { return float64(s.Fold[i]) })
	if s.Slopes != nil {
		s.addSlopes(add)
		return table.New(columns...)
	}
	if s.Arms == 2 {
		add("mu0", mu(design.Control))
		add("mu1", mu(1))
		add("propensity", propensity(1))
		add("score", score(1))
		return table.New(columns...)
	}
	treatments := encode.Arms{Labels: s.Labels}.Treatments()
	every := append([]int{design.Control}, treatments...)
	for _, arm := range every {
		add("mu_"+s.Labels[arm], mu(arm))
	}
	for _, arm := range every {
		add("propensity_"+s.Labels[arm], propensity(arm))
	}
	for _, arm := range treatments {
		add("score_"+s.Labels[arm], score(arm))
	}
	return table.New(columns...)
}

func (s *Scores) addSlopes(add func(name string, value func(i int) float64)) {
	add("mu_outcome", func(i int) float64 { return floats.Dot(s.Row(i).Mu, s.Row(i).Propensity) })
	if !s.Instrumented {
		add("score", func(i int) float64 { return s.Slopes[i].Score })
		return
	}
	add("score_treatment", func(i int) float64 { return s.Slopes[i].Bottom })
	add("score_outcome", func(i int) float64 { return s.Slopes[i].Top })
}
