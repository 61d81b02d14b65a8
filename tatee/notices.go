package tatee

import (
	"cmp"
	"fmt"
	"strings"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// notices says what in a contrast should give a user pause.
func (c *Contrast) notices(rows int, study *encode.Study) (notices []string) {
	note := func(format string, args ...any) {
		text := fmt.Sprintf(format, args...)
		if c.Arm != "" {
			text = fmt.Sprintf("Arm %q: %s", c.Arm, text)
		}
		notices = append(notices, text)
	}
	switch differences := c.Verdict().Differences; {
	case c.Heterogeneity.Detected || c.Estimand == NoEstimand || c.Instrument.Weak():
	case len(differences) > 0:
		note("The effect differs between groups, but held-out rows do not confirm the model's predictions for single rows. Go by the groups.")
	default:
		note("On held-out rows the model does no better than one constant effect for everyone, and no groups are shown to differ. " +
			"Do not act on the differences between its predictions.")
	}
	if c.Response.Bends() {
		note("A straight line misdescribes the effect of the dose. Each slope is an average over the doses that such rows had, and does not hold at others. See the curve.")
	}
	if o := c.Overlap; infer.PoorOverlap(o.Extreme, rows) {
		consequence := "Their weights are bounded, so the average over everyone leans on the model there."
		if c.Estimand != "" {
			consequence = "No average over everyone can be estimated, and the predictions for those rows are extrapolated."
		}
		note("Overlap is poor: %d of %d rows have a chance of treatment within %.2g of 0 or 1. %s", o.Extreme, rows, o.Bound, consequence)
	}
	if len(study.Extremes.Rows) > 0 {
		notices = append(notices, extremesNotice(study, cmp.Or(c.Arm, study.Schema.Arms.Labels[1]), c.WithoutExtremes))
	}
	return notices
}

// extremesNotice names the extreme outcomes, and gives an arm's average effect without them.
func extremesNotice(study *encode.Study, arm string, without Estimate) string {
	const mostNamed = 3
	cells := study.Extremes.Cells
	named := strings.Join(cells[:min(len(cells), mostNamed)], ", ")
	if len(cells) > mostNamed {
		named += fmt.Sprintf(" and %d more", len(cells)-mostNamed)
	}
	effect := fmt.Sprintf("%.4g", without.Value)
	if without.HasInterval {
		effect += fmt.Sprintf(" (%.4g to %.4g)", without.Lower, without.Upper)
	}
	return fmt.Sprintf("The outcome %q is far beyond all others in some rows: %s. Check them. Every average counts them as they are. "+
		"Without them, the average effect of %q is %s.", study.Schema.Outcome.Column, named, arm, effect)
}

// failedTraining returns a notice if a model predicts its own training rows far worse than their arms' means do.
// Adam at a high rate can blow up, and yet keep every number finite. fitted has a prediction for each of the rows.
func failedTraining(study *encode.Study, rows []int, fitted *Prediction) []string {
	const mostRatio = 2 // of squared errors
	d, outcome := study.Design, study.Schema.Outcome
	predicted := make([][]float64, d.Arms)
	predicted[design.Control] = fitted.Y0
	for k, arm := range study.Schema.Arms.Treatments() {
		predicted[arm] = fitted.Treatments[k].Y
	}
	sums, weights := make([]float64, d.Arms), make([]float64, d.Arms)
	for _, i := range d.Rows {
		sums[d.Arm[i]] += d.Weight[i] * outcome.Restore(d.Target[i])
		weights[d.Arm[i]] += d.Weight[i]
	}
	var ofModel, ofMeans float64
	for k, i := range rows {
		y, arm := outcome.Restore(d.Target[i]), d.Arm[i]
		byModel, byMean := y-predicted[arm][k], y-sums[arm]/weights[arm]
		ofModel += d.Weight[i] * byModel * byModel
		ofMeans += d.Weight[i] * byMean * byMean
	}
	// Where the arm alone decides the outcome, the means have no error to compare with.
	if ofModel <= mostRatio*ofMeans || ofMeans < 1e-12*ofModel {
		return nil
	}
	return []string{fmt.Sprintf("Training has failed: on its own rows the model has %.3g times the squared error of each arm's mean. "+
		"Do not use its effects. Lower the rate, or train for longer.", ofModel/ofMeans)}
}

// collapse returns a notice if the representation has shrunk to a line or a point
// and the effects barely differ. A line alone is no fault: one score may be all that matters.
func (m *Model) collapse(study *encode.Study, effects []float64) ([]string, error) {
	encoder := m.predictor.FindRepresentation()
	if encoder == nil {
		return nil, nil
	}
	d := study.Design
	y := make([]float64, len(d.Target))
	for i, v := range d.Target {
		y[i] = study.Schema.Outcome.Restore(v)
	}
	if stat.PopStdDev(effects, nil) > 0.1*stat.PopStdDev(y, nil) {
		return nil, nil
	}
	z, err := encoder.Rows(d.X, evenlySpaced(d.X.Rows, 256))
	if err != nil || z.Cols < 2 {
		return nil, err
	}
	if share := topShare(z); share >= 0.98 {
		return []string{fmt.Sprintf("The representation has collapsed: %.0f%% of its variance lies in one direction, "+
			"and the model predicts nearly the same effect for every row.", 100*share)}, nil
	}
	return nil, nil
}

// evenlySpaced returns up to most of the numbers below n, evenly spaced.
func evenlySpaced(n, most int) []int {
	rows := make([]int, min(n, most))
	for k := range rows {
		rows[k] = int(int64(k) * int64(n) / int64(len(rows)))
	}
	return rows
}

// topShare returns the share of the rows' variance along their main direction, or 1 if they coincide.
func topShare(z matrix.Matrix) float64 {
	centred := mat.NewDense(z.Rows, z.Cols, nil)
	for j := range z.Cols {
		mean := 0.0
		for i := range z.Rows {
			mean += float64(z.Row(i)[j]) / float64(z.Rows)
		}
		for i := range z.Rows {
			centred.Set(i, j, float64(z.Row(i)[j])-mean)
		}
	}
	total := mat.Norm(centred, 2)
	if total < 1e-6 {
		return 1
	}
	// Power iteration, from a start that depends on the data. It is quick just when the share is large.
	var scores, direction mat.VecDense
	direction.CloneFromVec(centred.RowView(0))
	for range 10 {
		direction.ScaleVec(1/(direction.Norm(2)+1e-300), &direction)
		scores.MulVec(centred, &direction)
		direction.MulVec(centred.T(), &scores)
	}
	return mat.Dot(&scores, &scores) / (total * total)
}
