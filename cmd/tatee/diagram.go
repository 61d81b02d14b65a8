package main

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/topo"
)

func diagramCommand() *cobra.Command {
	var (
		opt       topo.Options
		distances bool
		exclude   []string
	)
	cmd := &cobra.Command{
		Use:   "diagram POINTS",
		Short: "Print the H0 and H1 Vietoris-Rips bars of a point cloud, as CSV",
		Long: "Print the H0 and H1 Vietoris-Rips bars of a point cloud, as CSV.\n\n" +
			"POINTS has one point a row, with or without a header. Each bar has its dimension,\n" +
			"birth and death, then the two ends of its birth edge and of its death edge, with\n" +
			"points counted from 0. A bar that never dies has death inf and no death edge.",
		Args: arguments(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			rows, err := readPoints(cmd, args[0], exclude)
			if err != nil {
				return err
			}
			found, err := persistence(cmd.Context(), rows, distances, cmd.Flags().Changed("distances"), opt)
			if bad, ok := errors.AsType[*topo.NotFiniteError](err); ok {
				return fmt.Errorf("%s, data row %d: %w", args[0], bad.Point+1, err)
			}
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(diagramCSV(found))
			return err
		},
	}
	cmd.Flags().Float64Var(&opt.Threshold, "threshold", 0, "leave out edges longer than this (default: none)")
	cmd.Flags().BoolVar(&distances, "distances", false, "POINTS is a square matrix of distances")
	cmd.Flags().StringSliceVar(&exclude, "exclude", nil, "`columns` that are not coordinates")
	return cmd
}

// persistence takes the rows as distances or as points. If the user has not said which, they must not look like distances.
func persistence(ctx context.Context, rows topo.Cloud, areDistances, said bool, opt topo.Options) (topo.Persistence, error) {
	if !areDistances {
		if _, err := asDistances(rows); err == nil && !said && rows.Dim > 2 {
			return topo.Persistence{}, errors.New("the rows are square, symmetric and zero on the diagonal, as distances are; " +
				"give --distances, or --distances=false if they are points")
		}
		return topo.Rips(ctx, rows, opt)
	}
	matrix, err := asDistances(rows)
	if err != nil {
		return topo.Persistence{}, err
	}
	return new(topo.Workspace).Rips(ctx, matrix, opt)
}

func diagramCSV(p topo.Persistence) []byte {
	text := []byte("dim,birth,death,birth_i,birth_j,death_i,death_j\n")
	for dim, diagram := range []topo.Diagram{p.H0, p.H1} {
		for _, bar := range diagram {
			born, died := bar.BirthEdge, bar.DeathEdge
			if bar.Finite() {
				text = fmt.Appendf(text, "%d,%g,%g,%d,%d,%d,%d\n", dim, float32(bar.Birth), float32(bar.Death), born.I, born.J, died.I, died.J)
			} else {
				text = fmt.Appendf(text, "%d,%g,inf,%d,%d,,\n", dim, float32(bar.Birth), born.I, born.J)
			}
		}
	}
	return text
}
