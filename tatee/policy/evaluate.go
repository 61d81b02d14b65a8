package policy

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/table"
)

// Comparison sets a policy against giving every row one arm.
type Comparison struct {
	Arm string
	// Rows counts the rows that were in that arm and have an outcome, and Chosen
	// is the share of all rows to which the policy gives it.
	Rows   int
	Chosen float64
	// Gain is the policy's mean benefit less that arm's, each net of its costs.
	Gain tatee.Estimate
}

// Evaluate compares the policy with each of its arms, on rows that have the
// treatment and outcome columns. The result holds only if no model was fitted to
// these rows, and each had the same chances of the arms, as in a simple
// randomised experiment. Rows of another arm, or with no outcome, are left out.
//
// With b a row's net benefit, the gain over arm r is the sum over arms a of the
// mean, among the rows that were in a, of (1{the policy chooses a} - 1{a = r}) b.
// The predicted outcome under the control is first taken from b, which cancels
// on average and narrows the interval.
func (p *Policy) Evaluate(data *table.Table) ([]Comparison, error) {
	choices, err := p.Choose(data)
	if err != nil {
		return nil, err
	}
	y, err := encode.Outcome{Column: p.question.Outcome, Event: p.question.Event}.Observed(data)
	if err != nil {
		return nil, err
	}
	members, err := p.members(data, y)
	if err != nil {
		return nil, err
	}
	comparisons := make([]Comparison, len(p.arms))
	for rival, label := range p.arms {
		terms := make([][]float64, len(p.arms))
		for arm, rows := range members {
			for _, i := range rows {
				benefit := p.sign*(y[i]-choices.Predictions[0].Y0[i]) - p.costs[arm]
				terms[arm] = append(terms[arm], (indicator(arm == choices.Arm[i])-indicator(arm == rival))*benefit)
			}
		}
		comparisons[rival] = Comparison{Arm: label, Rows: len(members[rival]), Gain: sumOfMeans(terms)}
	}
	for _, arm := range choices.Arm {
		comparisons[arm].Chosen++
	}
	for arm := range comparisons {
		comparisons[arm].Chosen /= float64(data.Rows())
	}
	return comparisons, nil
}

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// sumOfMeans estimates the sum of the means of independent samples. Student's t
// has the smallest one's degrees of freedom.
func sumOfMeans(samples [][]float64) tatee.Estimate {
	sum, variance, fewest := 0.0, 0.0, math.Inf(1)
	for _, sample := range samples {
		mean, v := stat.MeanVariance(sample, nil)
		n := float64(len(sample))
		sum, variance, fewest = sum+mean, variance+v/n, min(fewest, n)
	}
	standardError := math.Sqrt(variance)
	half := standardError * distuv.StudentsT{Sigma: 1, Nu: fewest - 1}.Quantile(0.975)
	return tatee.Estimate{Value: sum, StandardError: standardError, Lower: sum - half, Upper: sum + half, HasInterval: true}
}

// members lists, for each arm, the rows that were in it and have an outcome.
func (p *Policy) members(data *table.Table, y []float64) ([][]int, error) {
	column, err := data.Column(p.question.Treatment)
	if err != nil {
		return nil, fmt.Errorf("treatment: %w", err)
	}
	codes, labels := column.Levels()
	arms := make([]int, len(labels))
	for code, label := range labels {
		arms[code] = p.arm(label)
	}
	members := make([][]int, len(p.arms))
	for i, code := range codes {
		if code >= 0 && arms[code] >= 0 && !math.IsNaN(y[i]) {
			members[arms[code]] = append(members[arms[code]], i)
		}
	}
	if arm := slices.IndexFunc(members, func(rows []int) bool { return len(rows) < encode.LeastPerArm }); arm >= 0 {
		return nil, fmt.Errorf("the arm %q has %d rows with an outcome; each needs at least %d", p.arms[arm], len(members[arm]), encode.LeastPerArm)
	}
	return members, nil
}
