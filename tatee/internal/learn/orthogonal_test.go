package learn

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/infer"
)

func TestLossesFollowTheirFormulas(t *testing.T) {
	rng, published := rand.New(rand.NewPCG(1, 2)), infer.Clip{Bound: 0.05, Drop: true}
	square := func(v float64) float64 { return v * v }
	for range 500 {
		g, y, pi, mu := rng.NormFloat64(), rng.NormFloat64(), rng.Float64(), []float64{rng.NormFloat64(), rng.NormFloat64()}
		row := infer.Row{Arm: rng.IntN(2), Y: y, Mu: mu, Propensity: []float64{1 - pi, pi}, Clip: published}
		a := float64(row.Arm)
		var omega, psi [2]float64
		for arm, p := range []float64{1 - pi, pi} {
			if arm == row.Arm && p >= 0.05 {
				omega[arm] = 1 / p
			}
			psi[arm] = mu[arm] + omega[arm]*(y-mu[arm])
		}
		for loss, want := range map[Orthogonal]float64{
			DR0K:      square(psi[0] - g),
			DR0FS:     omega[0]*square(y-g) + (1-omega[0])*square(mu[0]-g),
			DR1K:      square(psi[1] - g),
			DR1FS:     omega[1]*square(y-g) + (1-omega[1])*square(mu[1]-g),
			DR:        square(psi[1] - psi[0] - g),
			R:         square(y - (pi*mu[1] + (1-pi)*mu[0]) - (a-pi)*g),
			IVW:       square(a-pi) * square(psi[1]-psi[0]-g),
			IVWFisher: pi * (1 - pi) * square(psi[1]-psi[0]-g),
		} {
			q := loss.quadratic(row)
			if got := square(q.slope*g-q.target) + q.rest; math.Abs(got-want) > 1e-9*(1+math.Abs(want)) {
				t.Fatalf("%s of %+v at %v is %v, want %v", loss, row, g, got, want)
			}
		}
	}
}

const truePropensity = 0.3

// bias is how far the loss's minimum lies from the truth, in expectation at one
// value of the covariates, when the nuisances are off by the given amounts. The
// losses' gradients are linear in the outcome, so its noise drops out.
func bias(loss Orthogonal, offPropensity, offOutcomes float64) (orthogonal, plugIn float64) {
	truth := infer.Row{Mu: []float64{1, 3}}
	pi := truePropensity + offPropensity
	row := infer.Row{Propensity: []float64{1 - pi, pi}, Mu: []float64{1 - 0.5*offOutcomes, 3 + 2*offOutcomes}}
	var moment, curvature float64
	for arm, chance := range []float64{1 - truePropensity, truePropensity} {
		row.Arm, row.Y = arm, truth.Mu[arm]
		q := loss.quadratic(row)
		moment, curvature = moment+chance*q.slope*q.target, curvature+chance*q.slope*q.slope
	}
	return moment/curvature - loss.plugIn(truth), loss.plugIn(row) - loss.plugIn(truth)
}

func TestBiasIsOfSecondOrder(t *testing.T) {
	for loss, want := range map[Orthogonal]float64{DR: 2, DR0K: 2, DR0FS: 2, DR1K: 2, DR1FS: 2, R: 2, IVWFisher: 2, IVW: 1} {
		large, largePlugIn := bias(loss, 2e-3, 2e-3)
		small, smallPlugIn := bias(loss, 1e-3, 1e-3)
		if order, plugIn := math.Log2(large/small), math.Log2(largePlugIn/smallPlugIn); !(math.Abs(order-want) < 0.05 && math.Abs(plugIn-1) < 0.05) {
			t.Errorf("%s: the bias shrinks as δ^%.2f and the plug-in's as δ^%.2f, want %v and 1", loss, order, plugIn, want)
		}
	}
}

// The published IVW loss is not orthogonal in the outcome model. With errors δ0
// and δ1 in it, the bias is (2π-1)(δ1/π + δ0/(1-π)).
func TestPublishedIVWHasAFirstOrderBias(t *testing.T) {
	const pi = truePropensity
	if got, _ := bias(IVW, 0, 0.1); math.Abs(got-(2*pi-1)*(0.2/pi-0.05/(1-pi))) > 1e-12 {
		t.Errorf("the bias is %v", got)
	}
	if got, _ := bias(IVW, 0.2, 0); math.Abs(got) > 1e-12 {
		t.Errorf("a wrong propensity alone gives a bias of %v", got)
	}
}

func TestDRSurvivesEitherNuisanceBeingWrong(t *testing.T) {
	for _, loss := range []Orthogonal{DR, DR0K, DR0FS, DR1K, DR1FS} {
		wrongPropensity, _ := bias(loss, 0.4, 0)
		wrongOutcomes, _ := bias(loss, 0, 5)
		both, _ := bias(loss, 0.4, 5)
		if math.Abs(wrongPropensity) > 1e-12 || math.Abs(wrongOutcomes) > 1e-12 || math.Abs(both) < 1 {
			t.Errorf("%s: biases of %v, %v and, with both wrong, %v", loss, wrongPropensity, wrongOutcomes, both)
		}
	}
}
