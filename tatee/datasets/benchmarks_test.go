package datasets_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
	"github.com/tatee-go/tatee/tatee/table"
)

// The figures in this file are those of docs/data.md, computed from the files
// apart from these loaders.

func TestIHDP(t *testing.T) {
	all := loadAll(t, 3, datasets.IHDP)
	checkFigures(t, figures{139, 4.021121, 4.016067, 4, 0.859161}, all[0])
	checkFigures(t, figures{139, 4.081421, 4.050839, 4, 0.820675}, all[1])
	checkFigures(t, figures{139, 4.194157, 4.099164, 4, 0.915913}, all[2])
	near(t, "least x14", slices.Min(floats(t, all[0], "x14")), 1, 0)
	near(t, "sd of the noise in Y0", stat.StdDev(minus(all[0].Y0, all[0].Mu0), nil), 1, 0.1)
	t.Run("all", func(t *testing.T) {
		all := loadAll(t, datasets.IHDPRealisations, datasets.IHDP)
		for _, d := range all {
			checkLayout(t, d, 747, 25)
		}
		checkFigures(t, figures{139, 4.702761, 4.535832, 4, 5.064575}, all...)
	})
}

func TestIHDPSplit(t *testing.T) {
	train, test, err := datasets.IHDPSplit(t.Context(), 1)
	datasetstest.Require(t, err)
	checkLayout(t, train, 672, 25)
	checkLayout(t, test, 75, 25)
	whole := must(datasets.IHDP(t.Context(), 1))
	if !slices.Equal(test.Y0[:2], []float64{whole.Y0[166], whole.Y0[130]}) {
		t.Error("the test set does not begin with rows 166 and 130")
	}
	if rows := must(datasets.IHDPTestRows(t.Context(), datasets.IHDPRealisations)); len(rows) != 75 {
		t.Errorf("the last realisation has %d test rows", len(rows))
	}
}

func checkMortality(t *testing.T, d *datasets.Data, lighter, heavier, ate, zeroPEHE float64) {
	t.Helper()
	near(t, "mean Y0", stat.Mean(d.Y0, nil), lighter, 1e-6)
	near(t, "mean Y1", stat.Mean(d.Y1, nil), heavier, 1e-6)
	near(t, "ATE", stat.Mean(d.Effect(), nil), ate, 1e-6)
	near(t, "root PEHE of no effect", math.Sqrt(stat.MomentAbout(2, d.Effect(), 0, nil)), zeroPEHE, 1e-4)
	checkDraws(t, d, 0)
}

func TestTwins(t *testing.T) {
	d, err := datasets.Twins(t.Context(), 1)
	datasetstest.Require(t, err)
	checkLayout(t, d, 11_400, 30)
	if names := d.Table.Names(); names[2] != "dtotord" || names[31] != "adequacy" {
		t.Errorf("the columns are %v", names)
	}
	checkMortality(t, d, 0.176930, 0.160789, -0.016140, 0.3195)
	mean, sd := stat.MeanStdDev(d.Propensity, nil)
	near(t, "mean propensity", mean, 0.5, 1e-9)
	if sd < 0.01 { // The rule's noise alone would give 0.0025.
		t.Errorf("the propensity has sd %v, so it ignores the covariates", sd)
	}
	checkSeed(t, func(seed uint64) (*datasets.Data, error) { return datasets.Twins(t.Context(), seed) })
}

func TestTwinsLouizos(t *testing.T) {
	d, err := datasets.TwinsLouizos(t.Context())
	datasetstest.Require(t, err)
	checkLayout(t, d, 11_984, 75, strings.Fields(`orfath adequacy drink5 mpre5 meduc6 mrace ormoth frace birattnd
		stoccfipb_reg mplbir_reg cigar6 mager8 pldel brstate_reg feduc6 dfageq nprevistq data_year crace`)...)
	if names := d.Table.Names(); names[2] != "eclamp" || names[76] != "dlivord_min" {
		t.Errorf("the columns are %v", names)
	}
	checkMortality(t, d, 0.189419, 0.164219, -0.025200, 0.3209)
	near(t, "treated", countTreated(t, d), 8936, 0)
	near(t, "naive", naive(t, d), -0.112128, 1e-6)
}

func TestJobs(t *testing.T) {
	d, err := datasets.Jobs(t.Context())
	datasetstest.Require(t, err)
	checkLayout(t, d, 3212, 17)
	checkNames(t, d, "x1 x2 x3 x4 x5 x6 x7 x8 x9 x10 x11 x12 x13 x14 x15 x16 x17")
	near(t, "naive", naive(t, d), -0.083222, 1e-6)
	experiment := d.Experiment()
	checkLayout(t, experiment, 722, 17)
	near(t, "treated", countTreated(t, experiment), 297, 0)
	near(t, "randomised controls", armMean(t, experiment, 0), 0.696471, 1e-6)
	near(t, "experimental ATT", naive(t, experiment), 0.077940, 1e-6)
	if d.Effect() != nil {
		t.Error("Jobs claims a true effect")
	}
}

func TestJobsSplits(t *testing.T) {
	var previous []float64
	for split := 1; split <= datasets.JobsSplits; split++ {
		train, test, err := datasets.JobsSplit(t.Context(), split)
		datasetstest.Require(t, err)
		checkLayout(t, train, 2570, 17)
		checkLayout(t, test, 642, 17)
		randomised := train.Experiment().Table.Rows() + test.Experiment().Table.Rows()
		if randomised != 722 || slices.Equal(previous, floats(t, test, "x1")) {
			t.Errorf("split %d has %d randomised rows, or repeats the last", split, randomised)
		}
		previous = floats(t, test, "x1")
	}
}

func TestACIC2018(t *testing.T) {
	d, err := datasets.ACIC2018(t.Context())
	datasetstest.Require(t, err)
	checkLayout(t, d, 10_391, 10, "C1", "XC")
	checkNames(t, d, "S3 C1 C2 C3 XC X1 X2 X3 X4 X5")
	checkFigures(t, figures{3384, 0.303675, 0.229962, 0.233035, 0.052031}, d)

	controls := func(d *datasets.Data) (byS3 [8]float64) {
		treated := floats(t, d, "t")
		for i, s3 := range floats(t, d, "S3") {
			byS3[int(s3)] += 1 - treated[i]
		}
		return byS3
	}
	masked := must(datasets.ACIC2018Masked(t.Context(), 1))
	near(t, "treated after masking", countTreated(t, masked), 3384, 0)
	near(t, "ATT after masking", stat.Mean(masked.Effect(), floats(t, masked, "t")), 0.233035, 1e-6)
	before, after := controls(d), controls(masked)
	for s3 := 1; s3 <= 7; s3++ {
		p := float64(9-s3) / 8
		near(t, fmt.Sprint("controls kept at S3 = ", s3), after[s3], p*before[s3], 5*math.Sqrt(before[s3]*p*(1-p)))
	}
	checkSeed(t, func(seed uint64) (*datasets.Data, error) { return datasets.ACIC2018Masked(t.Context(), seed) })
}

func TestACIC2016(t *testing.T) {
	all := loadAll(t, datasets.ACIC2016Settings, datasets.ACIC2016)
	checkLayout(t, all[0], 4802, 58, "x_2", "x_21", "x_24")
	checkDraws(t, all[0], 0)
	checkFigures(t, figures{1163, 5.284418, 5.803739, 4.764061, 3.512077}, all[0])
	checkFigures(t, figures{2141.7, 3.921779, 3.662976, 3.640711, 4.190469}, all...)
}

func TestACIC2016Causallib(t *testing.T) {
	all := loadAll(t, datasets.ACIC2016CausallibFiles, datasets.ACIC2016Causallib)
	checkLayout(t, all[0], 4802, 58, "x_2", "x_21", "x_24")
	checkFigures(t, figures{858, 3.581985, 2.128079, 2.721925, 3.977086}, all[0])
	checkFigures(t, figures{1191, 4.432281, 4.223393, 4.969484, 6.739097}, all[9])
}

func TestNHEFS(t *testing.T) {
	d, err := datasets.NHEFS(t.Context())
	datasetstest.Require(t, err)
	checkLayout(t, d, 1566, 9, "education", "exercise", "active")
	checkNames(t, d, "sex race age education smokeintensity smokeyrs exercise active wt71")
	near(t, "quitters", countTreated(t, d), 403, 0)
	near(t, "their gain", armMean(t, d, 1), 4.525079, 1e-6)
	near(t, "naive", naive(t, d), 2.540581, 1e-6)
	near(t, "weighted difference", weightedDifference(t, d), 3.440535, 1e-6)
	checkRawFile(t, datasets.NHEFSFile, 1629, 64)
}

// weightedDifference is normalised inverse-probability weighting, by a logistic
// model with dummies for labels and squares of the continuous covariates.
func weightedDifference(t *testing.T, d *datasets.Data) float64 {
	n := d.Table.Rows()
	terms := slices.Repeat([]float64{1}, n)
	for _, c := range must(d.Standardised()).Table.Columns()[2:] {
		codes, labels := c.Levels()
		if c.Kind() == table.Numeric && len(labels) > 2 {
			terms = append(terms, must(c.Floats())...)
			for _, v := range must(c.Floats()) {
				terms = append(terms, v*v)
			}
			continue
		}
		dummies := make([]float64, n*len(labels))
		for i, code := range codes {
			dummies[int(code)*n+i] = 1
		}
		terms = append(terms, dummies[n:]...)
	}
	x := mat.NewDense(len(terms)/n, n, terms).T()
	treated, weights := floats(t, d, "t"), make([]float64, n)
	logit, residual := mat.NewVecDense(n, nil), mat.NewVecDense(n, nil)
	for range 60 { // Each step bounds the likelihood's curvature by 1/4.
		for i := range n {
			p := 1 / (1 + math.Exp(-logit.AtVec(i)))
			residual.SetVec(i, 4*(treated[i]-p))
			weights[i] = treated[i]/p + (1-treated[i])/(1-p)
		}
		var step mat.VecDense
		if err := step.SolveVec(x, residual); err != nil {
			t.Fatal(err)
		}
		residual.MulVec(x, &step)
		logit.AddVec(logit, residual)
	}
	_, slope := stat.LinearRegression(treated, floats(t, d, "y"), weights, false)
	return slope
}

func TestHillstrom(t *testing.T) {
	for _, c := range []struct {
		email            datasets.Email
		response         datasets.Response
		sent             int
		control, treated float64
	}{
		{datasets.MensEmail, datasets.Visit, 21_307, 0.106167, 0.182757},
		{datasets.MensEmail, datasets.Spend, 21_307, 0.652789, 1.422617},
		{datasets.WomensEmail, datasets.Conversion, 21_387, 0.005726, 0.008837},
	} {
		d, err := datasets.Hillstrom(t.Context(), c.email, c.response)
		datasetstest.Require(t, err)
		checkLayout(t, d.Experiment(), 21_306+c.sent, 8, "history_segment", "zip_code", "channel")
		checkNames(t, d, "recency history_segment history mens womens zip_code newbie channel")
		near(t, d.Name+" controls", armMean(t, d, 0), c.control, 1e-6)
		near(t, d.Name+" treated", armMean(t, d, 1), c.treated, 1e-6)
		near(t, "propensity", stat.Mean(d.Propensity, nil), stat.Mean(floats(t, d, "t"), nil), 0.001)
	}
	checkRawFile(t, datasets.HillstromFile, 64_000, 12)
}

func checkRawFile(t *testing.T, path func(context.Context) (string, error), rows, columns int) {
	t.Helper()
	if raw := must(table.Read(must(path(t.Context())))); raw.Rows() != rows || len(raw.Names()) != columns {
		t.Errorf("the raw file has %d rows of %v", raw.Rows(), raw.Names())
	}
}
