package infer

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee/internal/design"
)

// scoresOf returns the scores of independent rows, in five folds.
func scoresOf(rows []Row) *Scores {
	s := new(Scores)
	var y []float64
	var arms []int
	for i, r := range rows {
		y, arms, s.Fold = append(y, r.Y), append(arms, r.Arm), append(s.Fold, i%5)
		s.Mu, s.Propensity = append(s.Mu, r.Mu...), append(s.Propensity, r.Propensity...)
	}
	s.Sample = design.Independent(y, arms, len(rows[0].Mu))
	return s
}

// confounded has x uniform on (0, 1), π = 0.2 + 0.4x and the effect 2x. Its nuisances are
// off by the given amounts. The predicted effects are twice too large, and differ by fold.
func confounded(rng *rand.Rand, n int, offPropensity, offOutcome float64) (s *Scores, predicted []float64) {
	rows := make([]Row, n)
	for i := range rows {
		x := rng.Float64()
		treated, chance := math.Floor(0.2+0.4*x+rng.Float64()), 0.2+0.4*x+offPropensity
		rows[i] = Row{
			Arm: int(treated), Y: 3*x + 2*x*treated + rng.NormFloat64(),
			Mu: []float64{3*x + offOutcome*x, 5*x - offOutcome}, Propensity: []float64{1 - chance, chance},
		}
		predicted = append(predicted, 4*x+float64(i%5))
	}
	return scoresOf(rows), predicted
}

func near(t *testing.T, what string, e Estimate, want float64) {
	t.Helper()
	if !e.HasInterval || math.Abs(e.Value-want) > 3.5*e.StandardError || e.StandardError > 0.02 {
		t.Errorf("%s is %+v, want %v", what, e, want)
	}
}

// The wanted values are integrals over x.
func TestEstimatesFindTheTruth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, off := range [][2]float64{{0, 0}, {0.2, 0}, {0, 2}} {
		s, _ := confounded(rng, 200_000, off[0], off[1])
		near(t, "the ATE", OverAll(1).Of(s), 1)
		near(t, "the ATT", OverTreated(1).Of(s), 7.0/6)
	}
	s, predicted := confounded(rng, 200_000, 0, 0)
	near(t, "the overlap-weighted effect", OverOverlap(1).Of(s), 18.0/17)
	slope, _ := Calibration(s, 1, predicted, 1e-9)
	near(t, "the slope", slope, 0.5)
	gains, area := Qini(s, 1, Ranks(s, 1, predicted, rng), 4)
	near(t, "the gain at one half", gains[2], 0.25)
	near(t, "the Qini area", area, 1.0/6)
	if gains[0].Value != 0 || gains[4].Value != 0 {
		t.Errorf("the curve's ends are %v and %v", gains[0], gains[4])
	}
	// Treating those with x above 1/2, at a cost of 1, gains ∫ (2x − 1) dx = 1/4 over treating none.
	chosen := make([]int, len(predicted))
	for i := range chosen {
		chosen[i] = int((predicted[i] - float64(i%5)) / 2)
	}
	near(t, "the policy's gain", gainOverNone(s, chosen, 1), 0.25)
}

func gainOverNone(s *Scores, chosen []int, cost float64) Estimate {
	return Gain(s, func(i int) (int, float64) { return chosen[i], 1 }, Always(control), 1, func(_, _ int) float64 { return cost })
}

func sameEstimate(a, b Estimate) bool {
	return a.HasInterval && b.HasInterval && floats.EqualApprox([]float64{a.Value, a.StandardError, a.Upper}, []float64{b.Value, b.StandardError, b.Upper}, 1e-9)
}

// student returns the textbook interval for a mean.
func student(values []float64) Estimate {
	mean, deviation := stat.MeanStdDev(values, nil)
	n := float64(len(values))
	standardError := deviation / math.Sqrt(n)
	half := standardError * distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975)
	return Estimate{Value: mean, StandardError: standardError, Upper: mean + half, HasInterval: true}
}

func TestEqualClustersGiveStudentsIntervalForTheirMeans(t *testing.T) {
	s, _ := confounded(rand.New(rand.NewPCG(1, 2)), 60, 0, 0)
	means := make([]float64, 12)
	for i := range s.Cluster {
		s.Cluster[i] = i % 12
		means[i%12] += s.Y[i] / 5
	}
	if got := Mean(s.Select(s.Rows), func(i int) float64 { return s.Y[i] }); !sameEstimate(got, student(means)) {
		t.Errorf("got %+v, want %+v", got, student(means))
	}
}

func TestMatchedPairsGiveThePairedStandardError(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var rows []Row
	var differences []float64
	var strata []int
	for pair := range 100 {
		level, difference := 10*rng.NormFloat64(), rng.NormFloat64()
		for arm, y := range []float64{level, level + difference} {
			rows, strata = append(rows, Row{Arm: arm, Y: y, Mu: []float64{0, 0}, Propensity: []float64{0.5, 0.5}}), append(strata, pair)
		}
		differences = append(differences, difference)
	}
	s := scoresOf(rows)
	s.Stratum = strata
	// As strata, the mean costs a degree of freedom among 200 rows, and not among 100 pairs.
	want := student(differences)
	if got := OverAll(1).Of(s.WithinStrata()); math.Abs(got.StandardError/want.StandardError-1) > 0.003 {
		t.Errorf("as strata they give %+v, want %+v", got, want)
	}
	s.Cluster = strata
	if got := OverAll(1).Of(s.WithinStrata()); !sameEstimate(got, want) {
		t.Errorf("as clusters they give %+v, want %+v", got, want)
	}
}

func TestAWeightOfTwoIsARowRepeatedInItsCluster(t *testing.T) {
	weighted, predicted := confounded(rand.New(rand.NewPCG(1, 2)), 90, 0.1, 0.5)
	var rows []Row
	var from []int
	for i := range weighted.Y {
		weighted.Weight[i] = 1 + float64(i%3/2)
		for range int(weighted.Weight[i]) {
			rows, from = append(rows, weighted.Row(i)), append(from, i)
		}
	}
	repeated, repeatedPredicted := scoresOf(rows), make([]float64, len(rows))
	for k, i := range from {
		repeated.Cluster[k], repeated.Fold[k], repeatedPredicted[k] = i, weighted.Fold[i], predicted[i]
	}
	ask := func(s *Scores, predicted []float64) (answers []float64) {
		slope, _ := Calibration(s, 1, predicted, 1e-9)
		for _, e := range []Estimate{OverAll(1).Of(s), OverTreated(1).Of(s), OverOverlap(1).Of(s), slope} {
			answers = append(answers, e.Value, e.StandardError)
		}
		return answers
	}
	if got, want := ask(weighted, predicted), ask(repeated, repeatedPredicted); !floats.EqualApprox(got, want, 1e-9) || slices.Contains(got, 0) {
		t.Errorf("weights give %v, and repeats %v", got, want)
	}
}

// clusteredNull has three arms with no effect, given to whole clusters of log-normal sizes.
func clusteredNull(rng *rand.Rand, clusters int) (s *Scores, predicted []float64) {
	var rows []Row
	var cluster []int
	for c := range clusters {
		arm, shift, prediction := c%3, 0.5*rng.NormFloat64(), rng.NormFloat64()
		for range 1 + int(5*math.Exp(0.6*rng.NormFloat64())) {
			rows = append(rows, Row{Arm: arm, Y: shift + rng.NormFloat64(), Mu: make([]float64, 3), Propensity: []float64{1.0 / 3, 1.0 / 3, 1.0 / 3}})
			cluster, predicted = append(cluster, c), append(predicted, prediction+rng.NormFloat64())
		}
	}
	s = scoresOf(rows)
	s.Cluster = cluster
	for i, c := range cluster {
		s.Fold[i] = 1 + c%4
	}
	return s, predicted
}

// With 2,000 sets, a true rate of 5% has a standard error of 0.5%.
func TestErrorRatesWithUnevenClusters(t *testing.T) {
	const sets = 2000
	rng := rand.New(rand.NewPCG(1, 2))
	var missed, missedGain, joint, heterogeneous float64
	for range sets {
		s, predicted := clusteredNull(rng, 60)
		e := OverAll(2).Of(s)
		slope, p := Calibration(s, 1, predicted, 1e-9)
		if (p < TestSize) != (slope.Lower > 0) {
			t.Fatalf("p is %v, beside the slope %+v", p, slope)
		}
		missed += indicator(e.Lower > 0 || e.Upper < 0) / sets
		chosen := make([]int, len(predicted))
		for i, v := range predicted {
			chosen[i] = int(indicator(v > 0) + indicator(v > 1))
		}
		gain := gainOverNone(s, chosen, 0)
		missedGain += indicator(gain.Lower > 0 || gain.Upper < 0) / sets
		joint += indicator(JointTest(s) < 0.05) / sets
		heterogeneous += indicator(p < TestSize) / sets
	}
	if rates := []float64{missed, missedGain, joint, heterogeneous}; slices.Min(rates) < 0.025 || slices.Max(rates) > 0.07 {
		t.Errorf("the intervals of the ATE and of a gain miss %.3f and %.3f of the time; the joint test rejects %.3f, and that of a constant effect %.3f", missed, missedGain, joint, heterogeneous)
	}
}

func TestTheJointTestOfOneTreatmentAgreesWithItsInterval(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var rejected []bool
	for range 200 {
		s, _ := confounded(rng, 20, 0, 0)
		e, p := OverAll(1).Of(s), JointTest(s)
		if rejected = append(rejected, p < 0.05); (p < 0.05) != (e.Lower > 0 || e.Upper < 0) {
			t.Fatalf("p is %v, beside %+v", p, e)
		}
	}
	if !slices.Contains(rejected, true) || !slices.Contains(rejected, false) {
		t.Error("every test had the same verdict")
	}
}

func TestDegenerateSamplesStayFinite(t *testing.T) {
	row := func(arm int, y, chance float64) Row {
		return Row{Arm: arm, Y: y, Mu: []float64{0, 0}, Propensity: []float64{1 - chance, chance}}
	}
	s := scoresOf([]Row{row(1, 1, 0), row(1, 2, 0), row(0, 3, 1), row(0, 5, 1)})
	s.Clip.Bound = 0.05
	slope, p := Calibration(s, 1, make([]float64, 4), 1e-9)
	_, _, extreme := Overlap(s, 1, 4)
	lone := OverAll(1).Of(s.Select([]int{0, 1, 2}))
	sum := floats.Sum([]float64{OverAll(1).Of(s).Upper, OverTreated(1).Of(s).Upper, OverOverlap(1).Of(s).Upper, slope.Value, lone.Value})
	if !(math.Abs(sum) < 1e4) || p != 1 || extreme != 4 || lone.HasInterval {
		t.Errorf("estimates add up to %v, p is %v, %d rows are extreme, and a lone control gives %+v", sum, p, extreme, lone)
	}
}
