package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/plotting/report"
	"github.com/tatee-go/tatee/tatee"
)

func showCommand() *cobra.Command {
	var (
		asJSON, asHTML bool
		copyTo         string
	)
	cmd := &cobra.Command{
		Use:   "show MODEL",
		Short: "Print what a saved model's fit found",
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			model, err := tatee.Load(args[0])
			if err != nil {
				return err
			}
			if cmd.Flags().Changed("output") {
				return saveCopy(model, copyTo)
			}
			if asJSON {
				return writeJSON(cmd.OutOrStdout(), model, 0)
			}
			saved, err := os.Stat(args[0])
			if err != nil {
				return err
			}
			account := report.New(model.Summary(), model.Analysis()).From(args[0], saved.ModTime())
			if asHTML {
				return account.WriteHTML(cmd.OutOrStdout())
			}
			return account.WriteText(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the summary and the analysis as one JSON object")
	cmd.Flags().BoolVar(&asHTML, "html", false, "print the report as a page, with figures")
	cmd.Flags().StringVarP(&copyTo, "output", "o", "", "print nothing, and save the model in this `file`; it may replace only a model or an empty file")
	cmd.MarkFlagsMutuallyExclusive("json", "html", "output")
	return cmd
}

func saveCopy(model *tatee.Model, path string) error {
	if err := (outputs{model: path, withModel: true}).check("-"); err != nil {
		return err
	}
	return model.Save(path)
}
