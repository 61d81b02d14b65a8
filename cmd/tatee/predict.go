package main

import (
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/table"
)

func predictCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "predict MODEL DATA",
		Short: "Print each row's effect, and its outcome without and with treatment, as CSV",
		Long:  "Print each row's effect, and its outcome without and with treatment, as CSV.\n\n" + dataHelp,
		Args:  arguments(2),
		RunE:  func(cmd *cobra.Command, args []string) error { return predict(cmd, args[0], args[1]) },
	}
}

// predict streams the file, so that memory does not grow with it.
func predict(cmd *cobra.Command, modelPath, dataPath string) error {
	const chunkRows = 4096
	model, err := tatee.Load(modelPath)
	if err != nil {
		return err
	}
	var unseen []tatee.Unseen
	text := []byte("effect,y0,y1\n")
	for chunk, err := range table.Scan(dataPath, chunkRows) {
		if err != nil {
			return err
		}
		if err := cmd.Context().Err(); err != nil {
			return err
		}
		p, err := model.Predict(chunk)
		if err != nil {
			return err
		}
		for i, effect := range p.Effect {
			text = append(strconv.AppendFloat(text, effect, 'g', -1, 64), ',')
			text = append(strconv.AppendFloat(text, p.Y0[i], 'g', -1, 64), ',')
			text = append(strconv.AppendFloat(text, p.Y1[i], 'g', -1, 64), '\n')
		}
		if _, err := cmd.OutOrStdout().Write(text); err != nil {
			return err
		}
		text, unseen = text[:0], addUnseen(unseen, p.Unseen)
	}
	for _, u := range unseen {
		note(cmd, u.String())
	}
	return nil
}

func addUnseen(total, more []tatee.Unseen) []tatee.Unseen {
	for _, u := range more {
		if k := slices.IndexFunc(total, func(t tatee.Unseen) bool { return t.Column == u.Column }); k >= 0 {
			total[k].Cells += u.Cells
		} else {
			total = append(total, u)
		}
	}
	return total
}
