package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee/sweep"
)

// writeBoard prints a finished search, of whose trials this process ran so many, and what to make of it.
func writeBoard(cmd *cobra.Command, board *sweep.Board, ran int) error {
	rows, err := board.Table()
	if err != nil {
		return err
	}
	if err := rows.WriteCSV(cmd.OutOrStdout()); err != nil {
		return err
	}
	trials, failed := 0, 0
	for _, e := range board.Entries {
		if trials += e.Folds; e.Status == sweep.Failed {
			failed++
		}
	}
	note(cmd, fmt.Sprintf("Reused %d of %d trials; %d of %d candidates failed.", trials-ran, trials, failed, len(board.Entries)))
	if _, err := board.Winner(); err != nil {
		return err
	}
	note(cmd, verdict(board))
	return nil
}

// verdict names the winner, and compares it with a constant effect.
func verdict(board *sweep.Board) string {
	best := board.Entries[0]
	var settings []string
	for k, axis := range board.Search.Axes {
		settings = append(settings, axis.Name+"="+best.Values[k])
	}
	s, comparison := best.Standing(board.Score), "beats a constant effect"
	switch {
	case s.Excess >= 0:
		comparison = "does not beat a constant effect"
	case s.Excess >= -2*s.StandardError:
		comparison = "does not clearly beat a constant effect"
	}
	return fmt.Sprintf("By the %s score the best is %s. It %s: %.4g against %.4g, with a standard error of %.2g in the difference.",
		board.Score, strings.Join(settings, " "), comparison, s.Loss, s.Constant, s.StandardError)
}
