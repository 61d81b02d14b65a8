package main

import (
	"cmp"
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
		for _, predicted := range c.Predictions {
			for _, treatment := range predicted.Treatments {
				columns = append(columns, table.Numbers("effect of "+treatment.Arm, treatment.Effect))
			}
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
		a := model.Analysis()
		if a == nil {
			continue
		}
		for _, c := range a.Each() {
			if !c.Heterogeneity.Detected {
				note(cmd, fmt.Sprintf("The predicted differences in the effect of %q were not confirmed on held-out rows, so choices that rest on them may be noise.",
					cmp.Or(c.Arm, model.Summary().Treated)))
			}
		}
	}
}

// noteAssumedDirection says that a high outcome is sought, if no one has said which is good.
func noteAssumedDirection(cmd *cobra.Command, models []*tatee.Model, opt policy.Options) {
	if !opt.LowerIsBetter && !slices.ContainsFunc(models, func(m *tatee.Model) bool { return m.Summary().Goal.Better != "" }) {
		note(cmd, fmt.Sprintf("These choices raise %q. If a low outcome is good, give --lower-is-better.", models[0].Summary().Outcome))
	}
}
