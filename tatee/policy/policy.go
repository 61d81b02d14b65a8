// Package policy chooses an arm for each row, and measures what that gains.
//
// [Learn] finds a [Rule] that can be said in words or in SQL, and says whether it beats the simple choices.
//
// A [Policy] takes models that compare treatments with one control. It gives a row
// the treatment whose predicted benefit most exceeds its cost, or the control if
// none does. Predicted gains flatter the choices that were made by them, so
// [Policy.Assess] measures the gain on other rows.
package policy

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

// Options say what a treatment is worth. The zero value seeks a high outcome at no cost.
type Options struct {
	// Costs are those of treating one row, in the outcome's units: one for all
	// the treatments, or one for each in the order of [Policy.Arms]. By default they are those of each model's goal.
	Costs []float64
	// LowerIsBetter is for an outcome such as death or churn. It is implied if a model was fitted with that goal.
	LowerIsBetter bool
}

// Policy chooses among a control and some treatments. It is immutable.
type Policy struct {
	models []*tatee.Model
	// question is the first model's summary. All share its columns and its control.
	question tatee.Summary
	// arms and costs start with the control's.
	arms  []string
	costs []float64
	// sign turns an outcome into a benefit.
	sign float64
}

var errNoArms = errors.New("a policy chooses among arms, so it is not supported for a dose (--dose) or under an instrument (--instrument)")

// New returns the policy of models that compare different treatments with the
// same control, on the same outcome.
func New(models []*tatee.Model, opt Options) (*Policy, error) {
	if len(models) == 0 || slices.Contains(models, nil) {
		return nil, errors.New("a policy needs a model for each treatment, and at least one")
	}
	first := models[0].Summary()
	p := &Policy{models: slices.Clone(models), question: first, arms: []string{first.Control}, costs: []float64{0}, sign: 1}
	says := func(better tatee.Direction) bool {
		return slices.ContainsFunc(models, func(m *tatee.Model) bool { return m.Summary().Goal.Better == better })
	}
	if opt.LowerIsBetter || says(tatee.LowerIsBetter) {
		if p.sign = -1; says(tatee.HigherIsBetter) {
			return nil, errors.New("a low outcome is sought, but a model was fitted with a higher one as better")
		}
	}
	var fitted []float64
	for k, model := range models {
		s := model.Summary()
		if !s.Plan.HasArms() {
			return nil, errNoArms
		}
		if table.Fold(describe(s)) != table.Fold(describe(first)) {
			return nil, fmt.Errorf("the models cannot be compared: model 1 has %s, and model %d has %s", describe(first), k+1, describe(s))
		}
		for at, label := range treatments(s) {
			if p.arm(label) >= 0 {
				return nil, fmt.Errorf("two models are of the treatment %q; give one for each treatment", label)
			}
			p.arms, fitted = append(p.arms, label), append(fitted, s.Goal.Cost(at))
		}
	}
	if len(opt.Costs) == 0 {
		opt.Costs = fitted
	}
	if err := p.setCosts(opt.Costs); err != nil {
		return nil, err
	}
	return p, nil
}

// treatments returns the labels of a model's treatments, in the order of its predictions.
func treatments(s tatee.Summary) (labels []string) {
	for _, arm := range s.Treatments {
		labels = append(labels, arm.Label)
	}
	if labels == nil {
		return []string{s.Treated}
	}
	return labels
}

func (p *Policy) setCosts(costs []float64) error {
	labels := p.arms[1:]
	if len(costs) > 1 && len(costs) != len(labels) {
		return fmt.Errorf("there are %d costs for %d treatments, %q; give one cost, or one for each", len(costs), len(labels), labels)
	}
	for k, label := range labels {
		cost := costs[k%len(costs)]
		if math.IsNaN(cost) || math.IsInf(cost, 0) {
			return fmt.Errorf("the cost of %q is %v; it must be finite", label, cost)
		}
		p.costs = append(p.costs, cost)
	}
	return nil
}

// describe says what the models of one policy must share.
func describe(s tatee.Summary) string {
	text := fmt.Sprintf("the control %q of %q and the outcome %q", s.Control, s.Treatment, s.Outcome)
	if s.Event != "" {
		text += fmt.Sprintf(" being %q", s.Event)
	}
	if s.Plan.Status != "" {
		text += fmt.Sprintf(" up to %v", s.Plan.Horizon)
	}
	return text
}

// arm returns the index of the arm with a label, or -1.
func (p *Policy) arm(label string) int {
	return slices.IndexFunc(p.arms, func(arm string) bool { return table.Fold(arm) == table.Fold(label) })
}

// Arms returns the label of the control, and then those of each model's treatments.
func (p *Policy) Arms() []string { return slices.Clone(p.arms) }

// Choices are a policy's for the rows of a table.
type Choices struct {
	// Arm is each row's index into [Policy.Arms], so 0 is the control.
	Arm []int
	// Gain is each row's predicted benefit over the control, less the cost. It is never negative.
	Gain []float64
	// Predictions has each model's.
	Predictions []*tatee.Prediction
}

// Choose chooses an arm for each row of data. A tie goes to the earlier arm.
func (p *Policy) Choose(data *table.Table) (*Choices, error) {
	c := new(Choices)
	var treatments []tatee.ArmPrediction
	for _, model := range p.models {
		predicted, err := model.Predict(data)
		if err != nil {
			return nil, err
		}
		c.Predictions, treatments = append(c.Predictions, predicted), append(treatments, predicted.Treatments...)
	}
	c.Arm, c.Gain = make([]int, data.Rows()), make([]float64, data.Rows())
	for k, predicted := range treatments {
		for i, effect := range predicted.Effect {
			if gain := p.sign*effect - p.costs[k+1]; gain > c.Gain[i] {
				c.Arm[i], c.Gain[i] = k+1, gain
			}
		}
	}
	return c, nil
}
