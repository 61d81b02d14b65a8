package rules

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/traits"
)

// trial has 800 rows, with an effect of step where the first trait is 50 or over. In clusters of
// the given size the rows share their arm, part of their noise, and their last trait.
func trial(rng *rand.Rand, step float64, size int) (s *infer.Scores, all []traits.Trait, effects []float64) {
	const rows = 800
	for k := range 4 {
		all = append(all, traitOf(fmt.Sprint("x", k), rows, k == 3, func() float64 { return float64(20 + rng.IntN(60/(1+3*k))) }))
	}
	s = &infer.Scores{Sample: design.Independent(make([]float64, rows), make([]int, rows), 2), Mu: make([]float64, 2*rows)}
	var arm int
	var shared float64
	for i := range rows {
		if i%size == 0 {
			arm, shared = rng.IntN(2), rng.NormFloat64()
		}
		all[3].Bin[i] = all[3].Bin[i-i%size]
		effects = append(effects, step*float64(all[0].Bin[i]/30))
		s.Arm[i], s.Cluster[i], s.Y[i] = arm, i/size, float64(arm)*effects[i]+(shared+rng.NormFloat64())/math.Sqrt2
		s.Mu[2*i+1], s.Propensity = step/2, append(s.Propensity, 0.5, 0.5)
	}
	return s, all, effects
}

func TestGroupsAreFoundOnlyWhereTheyAreAndTheirIntervalsHold(t *testing.T) {
	const sets = 400
	for _, c := range []struct {
		step        float64
		size        int
		least, most float64 // share of the data sets with groups
	}{{0, 1, 0, 0.02}, {0, 10, 0, 0.02}, {0.6, 1, 0.3, 0.9}, {2, 1, 1, 1}, {2, 10, 0.98, 1}} {
		rng := rand.New(rand.NewPCG(1, 2))
		var found, intervals, covered float64
		for range sets {
			s, all, effects := trial(rng, c.step, c.size)
			groups := Groups(s, 1, all, rng)
			found += math.Min(float64(len(groups)), 1)
			for _, g := range groups {
				held := s.Select(g.Held)
				e, truth := infer.OverAll(1).Of(held), infer.Mean(held, func(i int) float64 { return effects[i] }).Value
				if intervals++; e.Lower <= truth && truth <= e.Upper {
					covered++
				}
			}
		}
		t.Logf("%+v: groups in %.1f%%, and %.1f%% of their intervals cover", c, 100*found/sets, 100*covered/intervals)
		if found/sets < c.least || found/sets > c.most || c.step > 0 && covered/intervals < 0.925 {
			t.Fail()
		}
	}
}
