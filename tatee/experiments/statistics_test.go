package experiments

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee"
)

var inf = math.Inf(1)

func TestMedian(t *testing.T) {
	for _, c := range []struct {
		values []float64
		want   float64
	}{{[]float64{3, 1, 2}, 2}, {[]float64{4, 1, 2, 9}, 3}, {[]float64{1, inf, 2}, 2}, {[]float64{inf, inf}, inf}, {[]float64{-inf, inf}, 0}} {
		if got := median(c.values); got != c.want {
			t.Errorf("median(%v) = %v, want %v", c.values, got, c.want)
		}
	}
}

func TestADivergedFitLosesToAnyOtherAndTiesWithItsLike(t *testing.T) {
	for _, c := range [][3]float64{{1, 2, 0.5}, {inf, 2, -inf}, {2, inf, 1}, {inf, inf, 0}, {0, 0, 0}} {
		if got := saving(c[0], c[1]); got != c[2] {
			t.Errorf("saving(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
	if got := minus(inf, inf); got != 0 {
		t.Errorf("two diverged fits differ by %v", got)
	}
}

func TestIntervalOfAMeanHasTheNormalWidth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	e := single(each(upTo(400), func(int) float64 { return rng.NormFloat64() })).estimate(mean)
	if half, want := (e.Upper-e.Lower)/2, 1.96/20; math.Abs(half/want-1) > 0.15 {
		t.Errorf("the half-width is %v, want about %v", half, want)
	}
}

func TestRepeatsWithinATrialDoNotNarrowAnInterval(t *testing.T) {
	values := []float64{1, 5, 2, 8, 3}
	once, thrice := single(values).estimate(mean), pool([]byTrial{single(values), single(values), single(values)}).estimate(mean)
	if math.Abs(once.Lower-thrice.Lower)+math.Abs(once.Upper-thrice.Upper) > 1e-12 {
		t.Errorf("got %+v, want %+v", thrice, once)
	}
}

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		need         need
		lower, upper float64
		want         Verdict
	}{
		{above(0), 0.1, 0.2, Holds}, {above(0), -0.1, 0.2, Unclear}, {above(0), -0.2, -0.1, Fails}, {above(0), 0, 0, Fails},
		{below(1), 0.5, 0.9, Holds}, {below(1), 1.1, inf, Fails},
		{around(0, 0.1), -0.05, 0.05, Holds}, {around(0, 0.1), -0.2, 0.2, Unclear}, {around(0, 0.1), 0.2, 0.3, Fails},
	} {
		e := tatee.Estimate{Lower: c.lower, Upper: c.upper, HasInterval: true}
		if got := (&judge{trials: leastTrials}).add("", "", "", e, c.need).Verdict; got != c.want {
			t.Errorf("%v to %v, needing %v: got %q, want %q", c.lower, c.upper, c.need, got, c.want)
		}
		for _, j := range []*judge{{trials: leastTrials - 1}, {trials: 100, stamp: Stamp{Profile: Quick}}} {
			if got := j.add("", "", "", e, c.need).Verdict; got != Unclear {
				t.Errorf("%d trials of profile %q gave the verdict %q", j.trials, j.stamp.Profile, got)
			}
		}
	}
}
