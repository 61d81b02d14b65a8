package experiments

import (
	"context"
	"fmt"
	"slices"
)

// Name names a figure or a table.
type Name string

// The experiments. The figures and tables with numbers are the TATEE paper's.
const (
	Figure1      Name = "figure-1"
	Figure2      Name = "figure-2"
	Figure3      Name = "figure-3"
	Figure4      Name = "figure-4"
	Figure5      Name = "figure-5"
	Figure6      Name = "figure-6"
	Figure7      Name = "figure-7"
	Figure8      Name = "figure-8"
	Figure9      Name = "figure-9"
	Table1       Name = "table-1"
	Table2       Name = "table-2"
	Theorem      Name = "theorem-3.1"
	ORACIC       Name = "or-acic2016"
	ORMNIST      Name = "or-hcmnist"
	ORInvertible Name = "or-invertible"
	ORBalancing  Name = "or-balancing"
	OwnErrors    Name = "own-errors"
	OwnControls  Name = "own-controls"
	OwnLoops     Name = "own-loops"
	// Verdicts is the table of every claim, so it needs every trial.
	Verdicts Name = "claims"
)

// Names returns every experiment's name. Table 2 comes late, since it describes the trials run so far.
func Names() []Name {
	return []Name{
		Figure1, Figure2, Figure3, Figure4, Figure5, Figure6, Figure7, Figure8, Figure9, Table1, Theorem,
		ORACIC, ORMNIST, ORInvertible, ORBalancing, OwnErrors, OwnControls, OwnLoops, Table2, Verdicts,
	}
}

// Check returns an error if there is no experiment of this name.
func (n Name) Check() error {
	if !slices.Contains(Names(), n) {
		return fmt.Errorf("unknown experiment %q; the experiments are %v", n, Names())
	}
	return nil
}

// tasks returns the trials of the named experiments, or with no name of all, without repeats.
func (s *Study) tasks(ctx context.Context, names []Name) (all []task, err error) {
	if len(names) == 0 || slices.Contains(names, Verdicts) {
		names = slices.Concat(names, Names())
	}
	seen := map[string]bool{}
	for _, name := range names {
		tasks, err := s.tasksOf(ctx, name)
		if err != nil {
			return nil, err
		}
		for _, t := range tasks {
			if !seen[t.key] {
				all, seen[t.key] = append(all, t), true
			}
		}
	}
	return all, nil
}

func (s *Study) tasksOf(ctx context.Context, name Name) ([]task, error) {
	switch name {
	case Figure3:
		return s.overheadPlan().list()
	case Figure4:
		return s.shapePlan().list()
	case Figure5, Figure8:
		return s.gridPlan(ctx, s.trials, s.cells(), CFR, TATEE).list()
	case Figure6, Figure9:
		return s.gridPlan(ctx, s.otherTrials, s.cells(), paperMethods()...).list()
	case Table1:
		return s.gridPlan(ctx, s.trials, nil, paperMethods()...).list()
	case Theorem:
		return s.boundPlan(ctx).list()
	case ORACIC:
		return s.acicPlan(ctx).list()
	case ORMNIST:
		return s.mnistPlan(ctx).list()
	case ORInvertible:
		return s.flowPlan().list()
	case ORBalancing:
		return s.balancePlan().list()
	case OwnErrors, OwnControls:
		return s.ownPlan(ctx).list()
	case OwnLoops:
		return s.loopTasks(ctx)
	}
	return nil, name.Check()
}
