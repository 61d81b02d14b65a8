package experiments

import (
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// This file tests the claims of the TATEE paper, and our own questions about its method.

func (s *Study) judgeCost(ctx context.Context, j *judge) error {
	o, err := s.Figure3(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = o.Stamp, s.timings
	j.add("Figure 3", "The cost of topology is constant in the number of covariates", "exponent of the time", o.Covariates.Exponent, around(0, 0.2)).Paper = new(0.0)
	j.add("Figure 3", "It is linear in the number of rows", "exponent of the time", o.Rows.Exponent, around(1, 0.2)).Paper = new(1.0)
	return nil
}

func (s *Study) judgeShapes(ctx context.Context, j *judge) error {
	shapes, err := s.Figure4(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = shapes.Stamp, s.trials
	runs := shapes.Runs
	for k, when := range []string{"without noise", "with noise"} {
		j.add("Figure 4", "TATEE matches the arms' loops better than CFR, "+when, "CFR's gap in loops less TATEE's",
			medianOf(pairs(runs[2*k].loopGaps(), runs[2*k+1].loopGaps(), minus)), above(0))
	}
	harm := func(k int) []float64 { return pairs(runs[k+2].pointGaps(), runs[k].pointGaps(), minus) }
	j.add("Figure 4", "Noise harms CFR's balance more than TATEE's", "rise in CFR's gap in points less that in TATEE's", medianOf(pairs(harm(0), harm(1), minus)), above(0))
	return nil
}

func (s *Study) judgeGains(ctx context.Context, j *judge) error {
	robustness, err := s.Figure5(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = robustness.Stamp, s.trials
	for _, b := range benchmarks {
		j.add("Figure 5", "TATEE is more robust than CFR on "+string(b.name), "median gain in ρ", robustness.pooled(b, s.cells()).estimate(median), above(0))
	}
	wins := func(heavy bool) byTrial {
		cells := slices.DeleteFunc(s.cells(), func(n datasets.Noise) bool { return n.Alpha == 1.5 || n.Alpha < 1.5 != heavy })
		return pool(each(benchmarks, func(b benchmark) byTrial { return robustness.pooled(b, cells) }))
	}
	heavy, light := wins(true), wins(false)
	share := func(gains []float64) float64 {
		return mean(each(gains, func(g float64) float64 { return indicator(g > 0) }))
	}
	j.add("Figure 5", "It gains most under the heaviest tails", "share of trials that it wins at α < 1.5, less that at α > 1.5",
		bootstrap(s.trials, func(trials []int) float64 { return share(heavy.of(trials)) - share(light.of(trials)) }), above(0))

	errors, err := s.Figure8(ctx)
	if err != nil {
		return err
	}
	for _, b := range benchmarks[:2] { // on the others the paper claims only a draw
		j.add("Figure 8", "TATEE has less error than CFR under noise on "+string(b.name), "median share of error saved", errors.pooled(b, s.cells()).estimate(median), above(0))
	}
	return nil
}

func (s *Study) judgeRanking(ctx context.Context, j *judge) error {
	r, err := s.Figure6(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = r.Stamp, s.otherTrials
	place := slices.Index(r.Methods, TATEE)
	both := bootstrapEach(s.otherTrials, func(trials []int) []float64 {
		means := r.rowMeans(trials)
		return []float64{means[place], lead(means, place)}
	})
	j.add("Figure 6", "TATEE's row averages 0.80", "its row mean", both[0], above(0.75)).Paper = new(0.8)
	j.add("Figures 6, 9", "It is the most robust of the eight methods", "its row mean less the best other's", both[1], above(0))
	return nil
}

func (s *Study) judgeClean(ctx context.Context, j *judge) error {
	c, err := s.Table1(ctx)
	if err != nil {
		return err
	}
	g, place := c.grid, slices.Index(paperMethods(), TATEE)
	j.stamp, j.trials = g.stamp, s.trials
	j.add("Table 1", "Without noise, TATEE is on a par with CFR", "median share of error saved, over the data sets", pool(each(benchmarks, func(b benchmark) byTrial {
		return single(pairs(g.errors(b, clean, TATEE), g.errors(b, clean, CFR), saving))
	})).estimate(median), around(0, 0.1))
	merits := func(b benchmark, trials []int) []float64 {
		return each(paperMethods(), func(m Method) float64 { return -mean(single(g.errors(b, clean, m)).of(trials)) })
	}
	j.add("Table 1", "It has the least error on Twins", "the best other's mean error less its own",
		bootstrap(s.trials, func(trials []int) float64 { return lead(merits(benchmarks[1], trials), place) }), above(0)).Paper = new(0.01)
	j.add("Table 1", "It is first or second on three of the four data sets", "number of such data sets", bootstrap(s.trials, func(trials []int) (count float64) {
		for _, b := range benchmarks {
			all := merits(b, trials)
			count += indicator(all[place] >= slices.Sorted(slices.Values(all))[len(all)-2])
		}
		return count
	}), above(2)).Paper = new(3.0)
	return nil
}

func (s *Study) judgeTheorem(ctx context.Context, j *judge) error {
	b, err := s.Theorem(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = b.Stamp, len(b.Tails[0].trials)
	all := func(value func(measure.Shift) float64) byTrial {
		return pool(each(b.Tails, func(t Tail) byTrial { return single(each(t.trials, value)) }))
	}
	j.add("Theorem 3.1", "Below the threshold Λ, the diagram's bound is the smaller", "the diagram's bound over the points', at Λ / 2", all(func(s measure.Shift) float64 {
		n := noiseOf(s)
		return n.DiagramBound(n.Threshold()/2) / n.PointBound(n.Threshold()/2)
	}).estimate(median), below(1))
	ratio := func(heavier, lighter float64) tatee.Estimate {
		return medianOf(pairs(b.At(heavier).thresholds(), b.At(lighter).thresholds(), func(a, b float64) float64 { return a / b }))
	}
	j.add("Theorem 3.1", "Λ is larger under heavy tails than under normal noise", "Λ at α = 1.5 over Λ at α = 2", ratio(1.5, 2), above(1))
	j.add("Theorem 3.1", "It goes on growing as the tails get heavier", "Λ at α = 1 over Λ at α = 1.5", ratio(1, 1.5), above(1))
	// The stretch is at most the Lipschitz constant, so the true share is at most this one.
	j.add("Theorem 3.1", "The trained encoders are below Λ", "share whose stretch is below Λ, at our constants", all(func(s measure.Shift) float64 {
		return indicator(!s.Diverged && s.Stretch < noiseOf(s).Threshold())
	}).estimate(mean), above(0.5))
	return nil
}

func (s *Study) judgeOwn(ctx context.Context, j *judge) error {
	g, err := s.ownGrid(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = g.stamp, g.trials
	const source, saved = "Our own", "median share of error saved"
	ihdp := benchmarks[0]
	for _, m := range []struct {
		method Method
		name   string
	}{{TATEE, "The paper's TATEE"}, {OurTATEE, "TATEE with our defaults"}, {Auto, "auto"}} {
		j.add(source, m.name+" beats the best constant on IHDP under noise", saved, g.saved(ihdp, m.method, Constant).estimate(median), above(0))
	}
	everywhere := func(by, of Method) tatee.Estimate {
		return pool(each(benchmarks, func(b benchmark) byTrial { return g.saved(b, by, of) })).estimate(median)
	}
	j.add(source, "At our defaults, the topological gradient beats none", saved+", over the data sets", everywhere(OurTATEE, TopologyOff), above(0))
	j.add(source, "It beats a shuffled one", saved+", over the data sets", everywhere(OurTATEE, TopologyShuffled), above(0))
	j.add(source, "An orthogonal stage improves TATEE", saved+", over the data sets", everywhere(Orthogonal, OurTATEE), above(0))
	return nil
}
