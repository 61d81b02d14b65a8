package infer

import (
	"math"
	"math/rand/v2"
	"testing"
)

// In confounded, x is μ(0) / 3. The mean under the control is 3/2 over all, 7/4 over the treated, and 27/17 by overlap.
func TestLiftsMeansAndProjectionFindTheTruth(t *testing.T) {
	s, _ := confounded(rand.New(rand.NewPCG(1, 2)), 200_000, 0, 0)
	for _, a := range []Average{OverAll(1), OverTreated(1), OverOverlap(1)} {
		near(t, "the lift", a.Lift(s, 0), 2.0/3)
	}
	near(t, "the treated mean", ArmMean(s, 1), 2.5)
	near(t, "the raw difference", RawDifference(s, 1), 5*7.0/12-3*4.0/9)
	if lift := OverAll(1).Lift(s, 1.5); lift.HasInterval {
		t.Errorf("over a mean of about 0 the lift is %+v", lift)
	}

	shifted, noise, doubled := make([]float64, len(s.Y)), make([]float64, len(s.Y)), make([]float64, len(s.Y))
	for i := range shifted {
		shifted[i], noise[i], doubled[i] = s.Row(i).Mu[0]+1, math.Sin(float64(i)), 2*s.Row(i).Mu[0]
	}
	p, redundant := NewProjection([][]float64{shifted, noise}, s.Weight)
	for k, e := range p.Of(s, 1) {
		near(t, "a coefficient", e, []float64{-2.0 / 3, 2.0 / 3, 0}[k])
	}
	if _, twice := NewProjection([][]float64{shifted, noise, doubled}, s.Weight); redundant != -1 || twice != 2 {
		t.Errorf("the redundant columns are %d and %d", redundant, twice)
	}
}

func TestEValue(t *testing.T) { // the example of VanderWeele and Ding (2017)
	if high, low := EValue(3.9), EValue(1/3.9); math.Abs(high-7.26) > 0.01 || math.Abs(low-high) > 1e-9 || EValue(1) != 1 {
		t.Errorf("the E-values are %v and %v", high, low)
	}
}

// The effect is 1 in every row. Its noise differs between groups, which are of uneven sizes.
func TestGroupsAndProjectionsErrOneTimeInTwenty(t *testing.T) {
	const sets, rows = 1000, 600
	for _, c := range []struct{ groups, clusterSize int }{{3, 1}, {15, 1}, {3, 15}} {
		rng := rand.New(rand.NewPCG(3, 4))
		var rejected, slopeMissed, liftMissed float64
		for range sets {
			all, groups, x := make([]Row, rows), make([][]int, c.groups), make([]float64, rows)
			var shared float64
			for i := range all {
				if i%c.clusterSize == 0 {
					shared = rng.NormFloat64()
				}
				g, arm := max(rng.IntN(c.groups+2)-2, 0), rng.IntN(2)
				groups[g], x[i] = append(groups[g], i), float64(g)
				all[i] = Row{Arm: arm, Y: 4 + float64(arm)*(1+shared) + float64(1+g%3)*rng.NormFloat64(), Mu: []float64{4, 5}, Propensity: []float64{0.5, 0.5}}
			}
			s := scoresOf(all)
			for i := range all {
				s.Cluster[i] = i / c.clusterSize
			}
			p, _ := SameEffect(s, OverAll(1), groups...)
			projection, _ := NewProjection([][]float64{x}, s.Weight)
			slope, lift := projection.Of(s, 1)[1], OverAll(1).Lift(s, 0)
			rejected += indicator(p < TestSize) / sets
			slopeMissed += indicator(slope.Lower > 0 || slope.Upper < 0) / sets
			liftMissed += indicator(lift.Lower > 0.25 || lift.Upper < 0.25) / sets
		}
		t.Logf("%+v: the test rejects %.3f of the time; the slope's interval misses %.3f, and the lift's %.3f", c, rejected, slopeMissed, liftMissed)
		if min(rejected, slopeMissed, liftMissed) < 0.025 || max(rejected, slopeMissed, liftMissed) > 0.075 {
			t.Fail()
		}
	}
}
