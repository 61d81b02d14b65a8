package main

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/policy"
	"github.com/tatee-go/tatee/tatee/table"
)

// writeEvaluation prints what the policy of the models gains over each of its arms. cfg has the data's design.
func writeEvaluation(cmd *cobra.Command, p *policy.Policy, models []*tatee.Model, path string, cfg tatee.Config) error {
	data, err := dataFile(cmd, path).Read()
	if err != nil {
		return err
	}
	bar := newProgressBar(cmd.ErrOrStderr())
	cfg.Progress = bar.update
	e, err := p.Assess(cmd.Context(), data, cfg)
	bar.clear()
	if err != nil {
		return err
	}
	var arms []string
	for _, c := range e.Comparisons {
		arms = append(arms, c.Arm)
	}
	column := func(name string, value func(policy.Comparison) float64) table.Column {
		var values []float64
		for _, c := range e.Comparisons {
			values = append(values, value(c))
		}
		return table.Numbers(name, values)
	}
	result, err := table.New(
		table.Labels("arm", arms),
		column("share_chosen", func(c policy.Comparison) float64 { return c.Chosen }),
		column("gain_over_arm", func(c policy.Comparison) float64 { return c.Gain.Value }),
		column("lower", func(c policy.Comparison) float64 { return bound(c.Gain, c.Gain.Lower) }),
		column("upper", func(c policy.Comparison) float64 { return bound(c.Gain, c.Gain.Upper) }),
	)
	if err != nil {
		return err
	}
	noteAssumptions(cmd, e)
	noteTrainingRows(cmd, e, models)
	return result.WriteCSV(cmd.OutOrStdout())
}

// bound returns an end of an estimate's interval, or a missing cell if it has none.
func bound(e tatee.Estimate, end float64) float64 {
	if !e.HasInterval {
		return math.NaN()
	}
	return end
}

func noteAssumptions(cmd *cobra.Command, e *policy.Evaluation) {
	for _, notice := range e.Data.Notices {
		note(cmd, notice)
	}
	if plan := report.Plan(e.Data.Plan); plan != "" {
		note(cmd, "The design: "+plan+".")
	}
	assignment := "the arms were assigned at random with those chances"
	if !e.Data.Plan.Known {
		assignment = "the arms were assigned at random, or by nothing that matters beyond " + report.Names(e.Data.Covariates)
	}
	note(cmd, "These gains hold only if no model was fitted to these rows, and "+assignment+".")
}

// noteTrainingRows names the treatments whose model had just as many rows of it, and of the control.
func noteTrainingRows(cmd *cobra.Command, e *policy.Evaluation, models []*tatee.Model) {
	next := e.Comparisons[1:]
	for _, model := range models {
		s := model.Summary()
		treatments, rows := max(len(s.Treatments), 1), 0
		for _, c := range next[:treatments] {
			rows += c.Rows
		}
		if s.TreatedRows == rows && s.Rows-s.TreatedRows == e.Comparisons[0].Rows {
			note(cmd, fmt.Sprintf("The model of %q was fitted to arms of just these sizes. If these are its rows, the gains are overstated.", next[0].Arm))
		}
		next = next[treatments:]
	}
}
