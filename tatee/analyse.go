package tatee

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// evidence is what an analysis rests on.
type evidence struct {
	// study is encoded as the default is, whatever the method's preset.
	study *encode.Study
	cross *learn.CrossFit
	// held is the method's two outcomes for each row, from a fit without that row.
	held matrix.Matrix
}

// gather cross-fits the default's nuisances, and then the estimator over the same folds.
func (f *fitting) gather(ctx context.Context, estimator learn.Estimator) (e evidence, err error) {
	cfg := f.cfg
	cfg.Preset, cfg.Settings, cfg.Propensity, e.study = "", Settings{Epochs: cfg.Epochs}, Settings{}, f.study
	if f.cfg.Preset != "" {
		if e.study, err = encode.Prepare(f.table, cfg.spec()); err != nil {
			return e, err
		}
	}
	auto, err := cfg.auto(e.study.X.Cols)
	if err != nil {
		return e, err
	}
	if e.cross, err = auto.CrossFit(ctx, &f.run, dataOf(e.study)); err != nil {
		return e, err
	}
	e.held, err = e.cross.Validate(ctx, &f.run, estimator, dataOf(f.study))
	return e, err
}

func (e evidence) sample(own encode.Outcome) infer.Sample {
	rows, outcome := make([]infer.Row, len(e.study.Y)), e.study.Outcome
	for i, fold := range e.cross.Fold() {
		mu, held := e.cross.Outcomes.Held.Row(i), e.held.Row(i)
		rows[i] = infer.Row{
			Treated: float64(e.study.Treated[i]), Y: outcome.Restore(e.study.Y[i]),
			Mu:         [2]float64{outcome.Restore(mu[0]), outcome.Restore(mu[1])},
			Propensity: min(float64(e.cross.Propensity.Held.Data[i]), 1),
			Effect:     own.Restore(held[1]) - own.Restore(held[0]), Fold: fold,
		}
	}
	return infer.NewSample(rows)
}

// analyse answers the questions around the model m.
func (f *fitting) analyse(ctx context.Context, m *Model, e evidence) (*Analysis, error) {
	const qiniSteps, overlapBins = 20, 20
	s, outcome, rng := e.sample(f.study.Outcome), e.study.Outcome, rand.New(rand.NewPCG(f.cfg.Seed, 0))
	if slices.ContainsFunc(s.Rows, func(r infer.Row) bool { return !(math.Abs(r.Effect+r.Mu[0]+r.Mu[1]+r.Propensity) < math.Inf(1)) }) {
		return nil, errNotFinite
	}
	effect := func(e infer.Estimate) Estimate {
		if limit := outcome.Scale; outcome.Binary {
			for _, v := range []*float64{&e.Value, &e.Lower, &e.Upper} {
				*v = min(max(*v, -limit), limit)
			}
		}
		return Estimate(e)
	}
	group := func(g encode.Group, estimate func(infer.Sample) infer.Estimate) Group {
		part, predicted := s.Select(g.Rows), 0.0
		for _, r := range part.Rows {
			predicted += r.Effect / float64(len(g.Rows))
		}
		return Group{g.Label, len(g.Rows), predicted, effect(estimate(part))}
	}
	a := &Analysis{ATE: effect(s.ATE()), ATT: effect(s.ATT()), OverlapEffect: effect(s.OverlapEffect()), By: f.by}

	ranking := s.Ranking(rng)
	parts := min(max(len(ranking)/50, 2), 5)
	for k := range parts {
		label := fmt.Sprintf("%d-%d%%", 100*k/parts, 100*(k+1)/parts)
		a.Quantiles = append(a.Quantiles, group(encode.Group{Label: label, Rows: ranking[k*len(ranking)/parts : (k+1)*len(ranking)/parts]}, infer.Sample.RankedATE))
	}
	for _, g := range f.groups {
		a.Groups = append(a.Groups, group(g, infer.Sample.ATE))
	}

	slope, p := s.Calibration(1e-4 * outcome.Scale)
	gains, area := s.Qini(ranking, qiniSteps)
	a.Heterogeneity = Heterogeneity{Slope: Estimate(slope), P: p, Detected: p < 0.05, Qini: Estimate(area)}
	for k, gain := range gains {
		a.Heterogeneity.Curve = append(a.Heterogeneity.Curve, QiniPoint{float64(k) / qiniSteps, Estimate(gain)})
	}

	counts, extreme := s.Overlap(overlapBins)
	a.Overlap, a.Balance = Overlap{counts[0], counts[1], extreme, s.Bound}, imbalances(s, e.study)
	for k, name := range e.cross.Outcomes.Names {
		a.Candidates = append(a.Candidates, Candidate{name, outcome.Scale * math.Sqrt(e.cross.Outcomes.Errors[k]), e.cross.Outcomes.Weights[k]})
	}
	var err error
	a.Drivers, err = m.drivers(ctx, f.study.X, rng)
	return a, err
}

func imbalances(s infer.Sample, study *encode.Study) (all []Imbalance) {
	before, after := s.Imbalance(study.X)
	for c, at := range study.Covariates.Inputs() {
		end := at + c.Width()
		if c.Number != nil {
			end = at + 1
		}
		all = append(all, Imbalance{c.Name, slices.Max(before[at:end]), slices.Max(after[at:end])})
	}
	slices.SortStableFunc(all, func(a, b Imbalance) int { return cmp.Compare(b.Before, a.Before) })
	return all
}

// drivers shuffles each covariate in turn, in a sample of the rows that is smaller if there are many.
func (m *Model) drivers(ctx context.Context, x matrix.Matrix, rng *rand.Rand) (all []Driver, err error) {
	covariates := m.schema.Covariates
	x = x.Select(rng.Perm(x.Rows)[:min(x.Rows, min(max(8000/len(covariates), 32), 512))])
	usual, err := m.predict(ctx, x.Rows, x.Slice)
	if err != nil {
		return nil, err
	}
	for c, at := range covariates.Inputs() {
		shuffled := matrix.Matrix{Data: slices.Clone(x.Data), Rows: x.Rows, Cols: x.Cols}
		for i := range x.Rows { // the sample's order is random
			copy(shuffled.Row(i)[at:], x.Row((i + 1) % x.Rows)[at:at+c.Width()])
		}
		moved, err := m.predict(ctx, x.Rows, shuffled.Slice)
		if err != nil {
			return nil, err
		}
		floats.Sub(moved.Effect, usual.Effect)
		all = append(all, Driver{c.Name, stat.PopStdDev(moved.Effect, nil)})
	}
	slices.SortStableFunc(all, func(a, b Driver) int { return cmp.Compare(b.Change, a.Change) })
	return all, nil
}
