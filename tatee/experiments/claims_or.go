package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

// This file tests the claims of the OR-learners paper.

// row returns the mean of the first columns of a row of the paper's table, ours and as published.
func (t *Targets) row(stage0 tatee.Method, input tatee.Input, columns int) (tatee.Estimate, *float64) {
	published := t.published[slices.Index(stage0s, stage0)*len(tatee.Inputs())+slices.Index(tatee.Inputs(), input)]
	return t.scores([]tatee.Method{stage0}, input, paperLosses[:columns]...).estimate(mean), new(mean(published[:columns]))
}

// inputLead returns how much better the representation scores than the best other input.
func (t *Targets) inputLead() tatee.Estimate {
	sign := 2*indicator(t.shares) - 1
	scores := each(tatee.Inputs(), func(input tatee.Input) byTrial { return t.scores(stage0s, input, paperLosses...) })
	return bootstrap(t.clusters, func(trials []int) float64 {
		return lead(each(scores, func(b byTrial) float64 { return sign * mean(b.of(trials)) }), slices.Index(tatee.Inputs(), tatee.FromRepresentation))
	})
}

func (s *Study) judgeACIC(ctx context.Context, j *judge) error {
	t, err := s.ORACIC(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = t.Stamp, t.clusters
	const source, wins = "ACIC 2016 table", "percentage of runs won, over the losses"
	for _, stage0 := range stage0s {
		ours, paper := t.row(stage0, tatee.FromRepresentation, len(paperLosses))
		j.add(source, "A target on the representation usually beats "+stage0Names[stage0], wins, ours, above(50)).Paper = paper
	}
	for _, stage0 := range stage0s {
		ours, paper := t.row(stage0, tatee.FromCovariates, len(paperLosses))
		j.add(source, "A target on the covariates usually loses to "+stage0Names[stage0], wins, ours, below(50)).Paper = paper
	}
	j.add(source, "The representation is the best of the four inputs", "its percentage less the best other's", t.inputLead(), above(0))
	return nil
}

func (s *Study) judgeMNIST(ctx context.Context, j *judge) error {
	t, err := s.ORMNIST(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = t.Stamp, t.clusters
	const source, change = "HC-MNIST table", "mean change in error, over the losses"
	for _, stage0 := range stage0s {
		ours, paper := t.row(stage0, tatee.FromRepresentation, len(paperLosses))
		j.add(source, "A target on the representation improves on "+stage0Names[stage0], change, ours, below(0)).Paper = paper
		ours, paper = t.row(stage0, tatee.FromRepresentation, len(paperLosses)-1)
		j.add(source, "The same, apart from the IVW loss", "that mean without IVW; chosen after seeing the table", ours, below(0)).Paper = paper
	}
	ours, paper := t.row(tatee.TARNet, tatee.FromOutcomes, len(paperLosses))
	j.add(source, "A target on the predicted outcomes is far worse than TARNet", change, ours, above(0.25)).Paper = paper
	j.add(source, "The representation is the best of the four inputs", "the best other's change less its own", t.inputLead(), above(0))
	return nil
}

func (s *Study) judgeWarps(ctx context.Context, j *judge) error {
	w, err := s.ORInvertible(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = w.Stamp, s.repeats
	const stretch = "median of the greatest stretch between two rows"
	j.add("Proposition 3", "The factual loss makes an invertible representation expand", stretch, w.Flows[0].Stretch, above(1))
	j.add("Proposition 4", "Balancing makes it contract", stretch, w.Flows[1].Stretch, below(1))
	return nil
}

func (s *Study) judgeBalancing(ctx context.Context, j *judge) error {
	b, err := s.ORBalancing(ctx)
	if err != nil {
		return err
	}
	// The weights are the paper's tuned one, 0.1, and CFR's default, 1.
	few, many := balanceLabel{datasets.InstrumentX2, 100, 0.1}, balanceLabel{datasets.NoInstrument, 1000, 1}
	j.stamp, j.trials = b.Stamp, len(b.trials[few])
	const source = "Balancing figures"
	j.add(source, "Balancing helps with an instrument and few rows", "median share of error saved, at 100 rows and weight 0.1", b.saved(few), above(0))
	j.add(source, "It hurts with no instrument and many rows", "median share of error saved, at 1,000 rows and weight 1", b.saved(many), below(0))
	j.add(source, "An orthogonal stage undoes some of that harm", "median share of that error saved", medianOf(pairs(b.orthogonal(many), b.plain(many), saving)), above(0))
	return nil
}
