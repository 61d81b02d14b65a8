package tatee

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/table"
)

// Model is a fitted estimator, from [Fit] or [Load]. It is immutable, safe for
// concurrent use, and holds none of the training rows.
type Model struct {
	summary   Summary
	analysis  *Analysis
	schema    encode.Schema
	predictor *formula.Formula
	// draws, if not nil, gives the arms' outcomes under each of some posterior draws.
	draws *formula.Formula
}

// Prediction has an entry for each row of a table, in the outcome's units. For a
// binary outcome, Y0 and Y1 are probabilities.
type Prediction struct {
	// Y0 and Y1 are the expected outcomes without and with treatment, and Effect is Y1 - Y0.
	// With more than two arms, Effect and Y1 are nil. For a dose or an instrument, Y0 and Y1 are.
	Effect, Y0, Y1 []float64
	// Lower and Upper bound each Effect. Only [Model.PredictWithIntervals] gives them.
	Lower, Upper []float64
	// Treatments has the predictions for each arm but the control, in order of label.
	Treatments []ArmPrediction
	// Unseen lists the columns with labels that training never saw, which count as missing.
	Unseen []Unseen
}

// ArmPrediction is the expected outcome Y of each row under a treatment, and its Effect against the control.
type ArmPrediction struct {
	Arm       string
	Effect, Y []float64
	// Lower and Upper bound each Effect. Only [Model.PredictWithIntervals] gives them.
	Lower, Upper []float64
}

// Unseen counts the Cells of a Column whose label, such as Example, did not occur in training.
type Unseen = encode.Unseen

// ErrExtreme is the cause of a prediction that is not finite.
var ErrExtreme = errors.New("a covariate is too extreme for this model to predict")

func extremeRow(data *table.Table, row int) error {
	return fmt.Errorf("%s: %w", data.Columns()[0].Where(row), ErrExtreme)
}

// Predict estimates the effect for each row of data. It finds the covariates by
// name, and ignores other columns.
func (m *Model) Predict(data *table.Table) (*Prediction, error) {
	bound, err := m.bind(data)
	if err != nil {
		return nil, err
	}
	return m.predictTable(data, bound)
}

// inputsOf returns the function that encodes a range of a table's rows.
func inputsOf(bound *encode.Bound) func(lo, hi int) matrix.Matrix {
	return func(lo, hi int) matrix.Matrix {
		rows := make([]int, hi-lo)
		for k := range rows {
			rows[k] = lo + k
		}
		return bound.Encode(rows)
	}
}

func (m *Model) predictTable(data *table.Table, bound *encode.Bound) (*Prediction, error) {
	p, err := m.predict(context.Background(), data.Rows(), inputsOf(bound))
	if err != nil {
		return nil, err
	}
	if row := p.firstNotFinite(); row >= 0 {
		return nil, extremeRow(data, row)
	}
	if !m.summary.Plan.HasArms() {
		p.Y0, p.Y1, p.Treatments[0].Y, p.Treatments[0].Arm = nil, nil, nil, m.summary.Treated
	}
	p.Unseen = bound.Unseen
	return p, nil
}

var errNoModel = errors.New("the model is empty; get one from Fit or Load")

func (m *Model) bind(data *table.Table) (*encode.Bound, error) {
	switch {
	case m == nil || m.predictor == nil:
		return nil, errNoModel
	case data == nil:
		return nil, errors.New("the table is nil")
	}
	return m.schema.Covariates.Bind(data)
}

// block is the number of rows that are predicted at a time, so that memory stays small.
const block = 2048

func (m *Model) predict(ctx context.Context, rows int, inputs func(lo, hi int) matrix.Matrix) (*Prediction, error) {
	arms, outcome := m.schema.Arms, m.schema.Outcome
	outcomes := make([][]float64, len(arms.Labels))
	for arm := range outcomes {
		outcomes[arm] = make([]float64, rows)
	}
	ofRow := make([]float64, len(outcomes))
	for lo := 0; lo < rows && ctx.Err() == nil; lo += block {
		y, err := m.predictor.Apply(inputs(lo, min(lo+block, rows)))
		if err != nil {
			return nil, err
		}
		for k := range y.Rows {
			for arm, v := range y.Row(k) {
				ofRow[arm] = outcome.Restore(v)
			}
			outcome.KeepPossible(ofRow)
			for arm, v := range ofRow {
				outcomes[arm][lo+k] = v
			}
		}
	}
	p := &Prediction{Y0: outcomes[design.Control]}
	for _, arm := range arms.Treatments() {
		effect := floats.SubTo(make([]float64, rows), outcomes[arm], p.Y0)
		p.Treatments = append(p.Treatments, ArmPrediction{Arm: arms.Labels[arm], Effect: effect, Y: outcomes[arm]})
	}
	if len(p.Treatments) == 1 {
		p.Effect, p.Y1 = p.Treatments[0].Effect, p.Treatments[0].Y
	}
	return p, ctx.Err()
}

func notFinite(v float64) bool { return math.IsNaN(v) || math.IsInf(v, 0) }

func allFinite(values []float64) bool { return !slices.ContainsFunc(values, notFinite) }

// firstNotFinite returns a row whose prediction is not finite, or -1.
func (p *Prediction) firstNotFinite() int {
	for _, treatment := range p.Treatments {
		if row := slices.IndexFunc(treatment.Effect, notFinite); row >= 0 {
			return row
		}
	}
	return -1
}
