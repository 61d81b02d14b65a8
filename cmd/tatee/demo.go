package main

import (
	"fmt"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/metrics"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Fit TATEE to simulated data, and compare its estimates with the truth",
		Args:  arguments(0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			data, err := datasets.Simulate(datasets.Simulation{Rows: 2500})
			if err != nil {
				return err
			}
			train, test := data.Split(0.2, 0)
			f, err := fit(cmd, train.Table, tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome, Method: tatee.TATEE})
			if err != nil {
				return err
			}
			p, err := f.model.Predict(test.Table)
			if err != nil {
				return err
			}
			if err := writeSummary(cmd.OutOrStdout(), report.New(f.model.Summary(), f.model.Analysis()), f.elapsed); err != nil {
				return err
			}
			_, err = fmt.Fprintf(cmd.OutOrStdout(),
				"\nThe data are simulated, with a true average effect of %.3f.\nOn %d new rows the error in each row's effect (root PEHE) is %.3f; the best constant's is %.3f.\n",
				stat.Mean(train.Effect(), nil), len(p.Effect), metrics.RootPEHE(p.Effect, test.Effect()), metrics.ConstantPEHE(test.Effect()))
			return err
		},
	}
}
