package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee/sweep"
)

func resultsCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "results STORE",
		Short: "Print every result in a store, as CSV",
		Args:  arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if _, err := os.Stat(args[0]); err != nil { // Open would make it
				return fmt.Errorf("there is no store: %w", err)
			}
			store, err := sweep.Open(args[0])
			if err != nil {
				return err
			}
			rows, err := sweep.Table(store.All())
			if err != nil {
				return err
			}
			return rows.WriteCSV(cmd.OutOrStdout())
		},
	}
}
