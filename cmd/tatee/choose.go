package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

// choices gives a policy's arm for each row, its gain, and the effect of each treatment.
func choices(p *policy.Policy) columnsFor {
	arms := p.Arms()
	return func(rows *table.Table) (columns []table.Column, unseen []tatee.Unseen, err error) {
		c, err := p.Choose(rows)
		if err != nil {
			return nil, nil, err
		}
		labels := make([]string, len(c.Arm))
		for i, arm := range c.Arm {
			labels[i] = arms[arm]
		}
		columns = []table.Column{table.Labels("choice", labels), table.Numbers("predicted_gain", c.Gain)}
		for k, predicted := range c.Predictions {
			columns = append(columns, table.Numbers("effect of "+arms[k+1], predicted.Effect))
			for _, u := range predicted.Unseen { // the models would count the same cells
				if !slices.ContainsFunc(unseen, func(known tatee.Unseen) bool { return known.Column == u.Column }) {
					unseen = append(unseen, u)
				}
			}
		}
		return columns, unseen, nil
	}
}

// noteDoubtfulModels names the treatments whose analysis found no differences between rows.
func noteDoubtfulModels(cmd *cobra.Command, models []*tatee.Model) {
	for _, model := range models {
		if a := model.Analysis(); a != nil && !a.Heterogeneity.Detected {
			note(cmd, fmt.Sprintf("The effect of %q was not shown to differ between rows, so choices that rest on those differences may be noise.", model.Summary().Treated))
		}
	}
}

// writeEvaluation prints what the policy of the models gains over each of its arms.
func writeEvaluation(cmd *cobra.Command, p *policy.Policy, models []*tatee.Model, path string) error {
	data, err := table.Read(path)
	if err != nil {
		return err
	}
	comparisons, err := p.Evaluate(data)
	if err != nil {
		return err
	}
	var arms []string
	for _, c := range comparisons {
		arms = append(arms, c.Arm)
	}
	column := func(name string, value func(policy.Comparison) float64) table.Column {
		var values []float64
		for _, c := range comparisons {
			values = append(values, value(c))
		}
		return table.Numbers(name, values)
	}
	result, err := table.New(
		table.Labels("arm", arms),
		column("share_chosen", func(c policy.Comparison) float64 { return c.Chosen }),
		column("gain_over_arm", func(c policy.Comparison) float64 { return c.Gain.Value }),
		column("lower", func(c policy.Comparison) float64 { return c.Gain.Lower }),
		column("upper", func(c policy.Comparison) float64 { return c.Gain.Upper }),
	)
	if err != nil {
		return err
	}
	note(cmd, "These gains hold only if the arms were assigned at random, with the same chances for every row, and no model was fitted to these rows.")
	for k, model := range models {
		if s := model.Summary(); s.TreatedRows == comparisons[k+1].Rows && s.Rows-s.TreatedRows == comparisons[0].Rows {
			note(cmd, fmt.Sprintf("The model of %q was fitted to arms of just these sizes. If these are its rows, the gains are overstated.", s.Treated))
		}
	}
	return result.WriteCSV(cmd.OutOrStdout())
}
