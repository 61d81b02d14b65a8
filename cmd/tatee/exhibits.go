package main

import (
	"context"

	"github.com/tatee-go/tatee/plotting"
	"github.com/tatee-go/tatee/tatee/experiments"
)

// exhibit is what an experiment gives to write.
type exhibit struct {
	figure *plotting.Figure
	tables []suffixedTable
}

// suffixedTable has the text that its files add to the experiment's name.
type suffixedTable struct {
	suffix string
	experiments.Table
}

type exhibitor func(*experiments.Study, context.Context) (exhibit, error)

// exhibited joins an experiment to the function that draws it, if any, and to its tables.
func exhibited[T any](run func(*experiments.Study, context.Context) (T, error), draw func(T) *plotting.Figure, tables ...func(T) suffixedTable) exhibitor {
	return func(s *experiments.Study, ctx context.Context) (e exhibit, err error) {
		data, err := run(s, ctx)
		if err != nil {
			return e, err
		}
		if draw != nil {
			e.figure = draw(data)
		}
		for _, table := range tables {
			e.tables = append(e.tables, table(data))
		}
		return e, nil
	}
}

func also[T any](suffix string, table func(T) experiments.Table) func(T) suffixedTable {
	return func(data T) suffixedTable { return suffixedTable{suffix, table(data)} }
}

func mainTable[T interface{ Table() experiments.Table }](data T) suffixedTable {
	return suffixedTable{"", data.Table()}
}

func exhibitors() map[experiments.Name]exhibitor {
	type (
		study   = experiments.Study
		clean   = experiments.CleanErrors
		targets = experiments.Targets
	)
	filtration := func(f *experiments.Filtration) *plotting.Figure { return plotting.Filtration(f) }
	cells := also("-cells", (*experiments.Diamonds).CellTable)
	medians, absolute := also("-medians", (*targets).MedianTable), also("-errors", (*targets).AbsoluteTable)
	return map[experiments.Name]exhibitor{
		experiments.Figure1:      exhibited((*study).Figure1, filtration),
		experiments.Figure2:      exhibited((*study).Figure2, plotting.Architecture),
		experiments.Figure3:      exhibited((*study).Figure3, plotting.Overhead, mainTable),
		experiments.Figure4:      exhibited((*study).Figure4, plotting.Shapes, mainTable),
		experiments.Figure5:      exhibited((*study).Figure5, plotting.Diamonds, mainTable, cells),
		experiments.Figure6:      exhibited((*study).Figure6, plotting.Pairwise, mainTable),
		experiments.Figure7:      exhibited((*study).Figure7, filtration),
		experiments.Figure8:      exhibited((*study).Figure8, plotting.Diamonds, mainTable, cells),
		experiments.Figure9:      exhibited((*study).Figure9, plotting.Ranks),
		experiments.Table1:       exhibited((*study).Table1, nil, mainTable, also("-medians", (*clean).MedianTable), also("-jobs", (*clean).JobsTable)),
		experiments.Table2:       exhibited((*study).Table2, nil, mainTable),
		experiments.Theorem:      exhibited((*study).Theorem, plotting.Bounds, mainTable),
		experiments.ORACIC:       exhibited((*study).ORACIC, nil, mainTable, medians, absolute),
		experiments.ORMNIST:      exhibited((*study).ORMNIST, nil, mainTable, medians, absolute),
		experiments.ORInvertible: exhibited((*study).ORInvertible, plotting.Warps, mainTable),
		experiments.ORBalancing:  exhibited((*study).ORBalancing, plotting.Balancing, mainTable),
		experiments.OwnErrors:    exhibited((*study).OwnErrors, plotting.NoiseCurves, mainTable),
		experiments.OwnControls:  exhibited((*study).OwnControls, plotting.Controls, mainTable),
		experiments.OwnLoops:     exhibited((*study).OwnLoops, nil, mainTable),
		experiments.Verdicts:     exhibited((*study).Claims, nil, mainTable),
	}
}
