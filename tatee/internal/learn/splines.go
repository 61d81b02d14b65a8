package learn

import (
	"context"
	"math"
	"slices"
	"sync"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
	"github.com/tatee-go/tatee/tatee/internal/splines"
)

func drawSplines(ctx context.Context, w worker, p splines.Problem) (*splines.Posterior, error) {
	return splines.Fit(ctx, p, w.rng, func(noise float64) { w.report(nets.Losses{Outcome: noise}) })
}

// splineLearner is the learner that is Bayesian adaptive regression splines.
type splineLearner struct{ splines.Effort }

func (m splineLearner) job(r Regression) job {
	return job{m.Steps(len(r.Rows)), func(ctx context.Context, w worker) (*formula.Formula, error) {
		p := splines.Problem{X: r.X, Y: r.Y, Weight: r.Weight, Binary: r.Binary, Rows: [][]int{r.Rows}, Cluster: r.Cluster, Effort: m.Effort}
		posterior, err := drawSplines(ctx, w, p)
		if err != nil {
			return nil, err
		}
		return r.link(formula.Splines(splines.Mean(posterior.Draws))), nil
	}}
}

// confounders are the estimated propensities, as further inputs of the splines' baseline. Without them, shrinking
// the baseline would leave some confounding in the effect (Hahn, Murray and Carvalho, 2020).
type confounders struct {
	// outOfFold has each row's. It is empty if the propensities are known, since the rows' weights then allow for them.
	outOfFold matrix.Matrix
	// appended has, for each fold, the formula that gives the covariates and then its models' confounders.
	appended []*formula.Formula
}

func newConfounders(d design.Design, n *Nuisances) (c confounders, err error) {
	c.appended = slices.Repeat([]*formula.Formula{formula.Chain()}, n.Folds.Count)
	if d.Propensity != nil {
		return c, nil
	}
	// A chance that varies by three tenths of its indicator's deviation, as under marked selection, gets the variance 1.
	const usualDeviation = 0.3
	weights, bias := matrix.New(d.Arms, d.Arms-1), make([]float32, d.Arms-1)
	for k, share := range d.Shares()[1:] {
		scale := 1 / (usualDeviation * math.Sqrt(share*(1-share)))
		weights.Row(k + 1)[k], bias[k] = float32(scale), float32(-share*scale)
	}
	standardise := formula.Affine(bias, weights.Data...)
	for k, propensity := range n.propensities {
		c.appended[k] = formula.Join(formula.Chain(), formula.Chain(propensity, standardise))
	}
	err = predictInto(&c.outOfFold, standardise, n.Propensity, d.Rows)
	return c, err
}

// causalSplines is the posterior of the arms' outcomes, as a baseline and effects that are each a sum of splines.
type causalSplines struct {
	splines.Effort
	confounders matrix.Matrix
	// inputs gives a new row's covariates and confounders.
	inputs *formula.Formula

	// The jobs fill these.
	data   Regression
	chains []*splines.Posterior
}

// splinesFor returns a model to be fitted, which takes a new row's confounders from the models of one fold.
func (c confounders) splinesFor(fold int, effort splines.Effort) *causalSplines {
	return &causalSplines{Effort: effort, confounders: c.outOfFold, inputs: c.appended[fold]}
}

// jobs returns one for each chain, which goes on from an earlier one unless that is nil.
// They give no formulas: ask the model, when all are done.
func (m *causalSplines) jobs(d design.Design, earlier ...*splines.Posterior) (jobs []job) {
	m.chains, m.data = make([]*splines.Posterior, len(earlier)), Regression{Binary: d.Binary}
	problem := sync.OnceValue(func() splines.Problem {
		r := outcomeRegression(d)
		return splines.Problem{
			X: r.X, Y: r.Y, Weight: r.Weight, Binary: r.Binary, Rows: d.ByArm(),
			Confounders: m.confounders, Cluster: r.Cluster, Efficiency: d.Efficiency, Effort: m.Effort,
		}
	})
	for k, after := range earlier {
		jobs = append(jobs, job{m.Steps(len(d.Rows)), func(ctx context.Context, w worker) (_ *formula.Formula, err error) {
			p := problem()
			p.After = after
			m.chains[k], err = drawSplines(ctx, w, p)
			return nil, err
		}})
	}
	return jobs
}

func (m *causalSplines) allDraws() (draws []*splines.Sum) {
	for _, chain := range m.chains {
		draws = append(draws, chain.Draws...)
	}
	return draws
}

// mean returns the posterior mean of each arm's outcome.
func (m *causalSplines) mean() *formula.Formula {
	return formula.Chain(m.inputs, m.data.link(formula.Splines(splines.Mean(m.allDraws()))))
}

// draws returns at most so many draws of the arms' outcomes, side by side.
func (m *causalSplines) draws(most int) *formula.Formula {
	var parts []*formula.Formula
	for _, draw := range spaced(m.allDraws(), most) {
		parts = append(parts, formula.Splines(draw))
	}
	return formula.Chain(m.inputs, m.data.link(formula.Join(parts...)))
}

// signalToError returns the variance of an effect between rows, over its posterior variance in one row.
// It is the largest over the treatments. For a binary outcome the effects are on the log-odds.
func (m *causalSplines) signalToError(x matrix.Matrix) (ratio float64, err error) {
	if x, err = m.inputs.Apply(x); err != nil {
		return 0, err
	}
	var outcomes []matrix.Matrix
	for _, draw := range m.allDraws() {
		outcomes = append(outcomes, draw.Apply(x))
	}
	means, effects := make([]float64, x.Rows), make([]float64, len(outcomes))
	for arm := 1; arm < outcomes[0].Cols; arm++ {
		meanVariance := 0.0
		for i := range means {
			for k, y := range outcomes {
				effects[k] = float64(y.Row(i)[arm] - y.Row(i)[control])
			}
			mean, variance := stat.MeanVariance(effects, nil)
			means[i], meanVariance = mean, meanVariance+variance/float64(x.Rows)
		}
		ratio = max(ratio, stat.PopVariance(means, nil)/meanVariance)
	}
	return ratio, nil
}
