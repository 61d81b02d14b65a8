package datasets_test

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
)

func TestHCMNIST(t *testing.T) {
	train, test, err := datasets.HCMNIST(t.Context(), 1)
	datasetstest.Require(t, err)
	checkLayout(t, train, 42_000, 785)
	checkLayout(t, test, 10_000, 785)
	checkDraws(t, train, 1)
	checkDraws(t, test, 1)

	var mean, square float64
	ink := make([]float64, 10_000)
	for _, c := range test.Table.Columns()[2:786] {
		for i, x := range must(c.Floats()) {
			pixel := 0.1307 + 0.3081*x
			mean, square, ink[i] = mean+pixel/784e4, square+pixel*pixel/784e4, ink[i]+pixel
		}
	}
	near(t, "mean test pixel", mean, 0.132515, 1e-6)
	near(t, "sd of test pixels", math.Sqrt(square-mean*mean), 0.310480, 1e-6)

	// The formulas are written as the OR-learners paper has them; the sum of the means gives φ.
	u := floats(t, test, "u")
	near(t, "mean u", stat.Mean(u, nil), 0.5, 0.025)
	var phis, zeros, zerosInk []float64
	for i := 0; i < len(u) && !t.Failed(); i++ {
		phi := -(test.Mu0[i]+test.Mu1[i])/(2*(2*u[i]-1)) - 2
		near(t, "effect", test.Mu1[i]-test.Mu0[i], 2*phi+2-4*math.Sin(2*phi), 1e-9)
		p := sigmoid(0.75*phi + 0.5)
		near(t, "propensity", test.Propensity[i], u[i]/(1/(math.E*p)+1-1/math.E)+(1-u[i])/(math.E/p+1-math.E), 1e-9)
		if phis = append(phis, phi); -1.9999 < phi && phi < -1.6001 {
			zeros, zerosInk = append(zeros, phi), append(zerosInk, ink[i])
		}
	}
	near(t, "least φ", slices.Min(phis), -2, 1e-9)
	near(t, "greatest φ", slices.Max(phis), 2, 1e-9)
	near(t, "correlation of φ and ink in unclipped zeros", stat.Correlation(zeros, zerosInk, nil), 1, 1e-9)
	near(t, "unclipped share of the 980 zeros", float64(len(zeros))/980, 0.84, 0.05) // A normal's share within 1.4 sd.
	for i, label := range []float64{7, 2, 1, 0, 4} {                                 // MNIST's first test digits.
		near(t, "φ", phis[i], -1.8+0.4*label, 0.2+1e-9)
	}
}

func TestSeedFixesHCMNIST(t *testing.T) {
	checkSeed(t, func(seed uint64) (*datasets.Data, error) {
		train, _, err := datasets.HCMNIST(t.Context(), seed)
		datasetstest.Require(t, err)
		return train, nil
	})
}

func TestMNISTFiles(t *testing.T) {
	labels, pixels, err := datasets.CountMNISTTraining(t.Context())
	datasetstest.Require(t, err)
	if labels != [10]int{5923, 6742, 5958, 6131, 5842, 5421, 5918, 6265, 5851, 5949} {
		t.Errorf("the labels' counts are %v", labels)
	}
	shades := make([]float64, len(pixels))
	for p := range shades {
		shades[p] = float64(p) / 255
	}
	mean, sd := stat.PopMeanStdDev(shades, pixels[:])
	near(t, "mean pixel", mean, 0.130660, 1e-6)
	near(t, "sd of pixels", sd, 0.308108, 1e-6)
}

func BenchmarkHCMNIST(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		_, _, err := datasets.HCMNIST(b.Context(), 1)
		datasetstest.Require(b, err)
	}
}
