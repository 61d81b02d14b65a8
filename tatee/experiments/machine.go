package experiments

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/klauspost/cpuid/v2"

	"github.com/tatee-go/tatee/tatee/internal/engine"
)

// Machine describes a computer that ran trials.
type Machine struct {
	CPU, OS, Architecture, Go, Backend string
	Cores                              int
}

func thisMachine() Machine {
	return Machine{cmp.Or(cpuid.CPU.BrandName, "unknown"), runtime.GOOS, runtime.GOARCH, runtime.Version(), engine.Choose(""), runtime.NumCPU()}
}

// Machines lists the computers that ran a profile's trials.
type Machines struct {
	Stamp Stamp
	Runs  []MachineRun
}

// MachineRun is the work of one computer.
type MachineRun struct {
	Machine
	Trials int
	// Seconds is the sum of the trials' times. Each had one thread.
	Seconds float64
}

// Table2 describes the machines behind the profile's trials that have been
// run, or this machine if there are none. It runs nothing.
func (s *Study) Table2(ctx context.Context) (*Machines, error) {
	tasks, err := s.tasks(ctx, nil)
	if err != nil {
		return nil, err
	}
	var runs []MachineRun
	var done int
	for _, t := range tasks {
		if r, ok := s.find(t.key); ok {
			k := slices.IndexFunc(runs, func(run MachineRun) bool { return run.Machine == r.Machine })
			if k < 0 {
				k, runs = len(runs), append(runs, MachineRun{Machine: r.Machine})
			}
			runs[k].Trials, runs[k].Seconds, done = runs[k].Trials+1, runs[k].Seconds+r.Seconds, done+1
		}
	}
	if done == 0 {
		runs = []MachineRun{{Machine: thisMachine()}}
	}
	return &Machines{s.stamp("%d of its %d trials have been run", done, len(tasks)), runs}, nil
}

// Table returns the paper's machine, and then ours.
func (m *Machines) Table() Table {
	t := Table{
		Title: "The machines", Stamp: m.Stamp, Note: "Hours are summed over trials, of one thread each. Other work on a machine lengthens them.",
		Header: []string{"whose", "processor", "cores", "training on", "system", "architecture", "trials", "hours"},
	}
	t.add(text("paper"), text("Intel Xeon at 2.20 GHz"), Cell{}, text("Nvidia A100 SXM4 40GB"), text("Ubuntu 22.04.3 LTS"), text("x86_64"), Cell{}, Cell{})
	for _, r := range m.Runs {
		t.add(text("ours"), text(r.CPU), number(r.Cores), text("the "+r.Backend+" backend"), text(r.OS+", "+r.Go), text(r.Architecture), number(r.Trials), number(r.Seconds/3600))
	}
	return t
}
