//go:build xla

package tatee_test

import (
	"cmp"
	"os"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/internal/xlatest"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

type parityCase struct {
	name string
	data *table.Table
	cfg  tatee.Config
}

// parityCases train a network with every method, and with each setting that changes a graph.
func parityCases() (cases []parityCase) {
	add := func(name string, data *table.Table, cfg tatee.Config) {
		if slices.Contains(tatee.Methods("base"), cfg.Method) {
			cfg.Base = tatee.Network
		}
		cfg.Threads, cfg.Batch, cfg.Rate = 1, 64, 1e-3
		cfg.Steps = cmp.Or(cfg.Steps, 4)
		cases = append(cases, parityCase{name, data, cfg})
	}
	for k, method := range tatee.Methods() {
		add(string(method), simulate(256, k%2 == 1).Table, config(method))
	}
	paper, flow, long, weights := config(tatee.TATEE), config(tatee.ORDR), config(tatee.TARNet), designNamed("weights").config()
	paper.Preset, paper.Steps = tatee.Paper, 2 // its loss is chaotic, so rounding soon parts the backends
	add("paper", simulate(256, false).Table, paper)
	flow.Stage0, flow.Flow = tatee.CFR, 2
	add("flow", simulate(256, false).Table, flow)
	long.Steps = 300
	add("several blocks", simulate(256, false).Table, long)
	weights.Method = tatee.CFR
	add("weights", designNamed("weights").draw(1), weights)
	return cases
}

func (c parityCase) run(t *testing.T, backend string) (losses, effect []float64) {
	c.cfg.Backend = backend
	c.cfg.Progress = func(p tatee.Progress) { losses = append(losses, p.Loss.Outcome, p.Loss.Balance, p.Loss.Topo) }
	effect = effects(fit(t, c.data, c.cfg), c.data)
	return losses, effect
}

func (c parityCase) compare(t *testing.T, backend string) {
	gotLosses, got := c.run(t, backend)
	wantLosses, want := c.run(t, "go")
	if !floats.EqualApprox(gotLosses, wantLosses, 1e-4) {
		t.Errorf("the losses are\n%.5f\nbut on the Go backend\n%.5f", gotLosses, wantLosses)
	}
	gap := metrics.RootPEHE(got, want)
	if t.Logf("the effects differ from the Go backend's by %.1g", gap); !(gap < 1e-4) {
		t.Fail()
	}
}

// TestXLAParity uses the backend that GOMLX_BACKEND names, or else the test plugin.
func TestXLAParity(t *testing.T) {
	for _, c := range parityCases() {
		t.Run(c.name, func(t *testing.T) {
			if own := os.Getenv("GOMLX_BACKEND"); strings.HasPrefix(own, "xla") {
				c.compare(t, own)
				return
			}
			for _, backend := range xlatest.Backends {
				if calls := xlatest.Trace(t, func() { c.compare(t, backend) }); calls.Executions == 0 {
					t.Errorf("%s trained no network", backend)
				}
			}
		})
	}
}

// The counts include all that a fit sets up and fetches.
func TestXLAStepsSeldomWaitForTheDevice(t *testing.T) {
	data := simulate(2000, false).Table
	for method, most := range map[tatee.Method]float64{tatee.TARNet: 1, tatee.TATEE: 5} {
		cfg, steps := config(method), 0
		cfg.Backend = "xla:cuda"
		calls := xlatest.Trace(t, func() { steps = fit(t, data, cfg).Summary().Steps })
		perStep := float64(calls.Waits()) / float64(steps)
		if t.Logf("%s: %.2f calls a step, from %+v", method, perStep, calls); perStep > most {
			t.Fail()
		}
	}
}

// There are at most four distinct programs: a step has two, and the folds' batches have two shapes.
func TestXLASearchSharesOneClientAndItsPrograms(t *testing.T) {
	search := func(backend string) (losses []float64) {
		s := sweep.Search{Data: must(sweep.FromDataset(simulate(301, false))), Folds: 3, Config: config(tatee.TATEE)}
		s.Config.Steps, s.Config.Backend = 4, backend
		s.Axes = []sweep.Axis{must(sweep.ParseAxis("rate=0.001,0.002")), must(sweep.ParseAxis("balance=0.1,1"))}
		for _, entry := range must(s.Run(t.Context(), must(sweep.Open(t.TempDir())), sweep.Options{Threads: 4})).Entries {
			losses = append(losses, entry.Standing(sweep.Factual).Loss)
		}
		slices.Sort(losses)
		return losses
	}
	want := search("go")
	for _, backend := range xlatest.Backends {
		var got []float64
		// An option makes it a backend that no other test has opened.
		calls := xlatest.Trace(t, func() { got = search(backend + ",allocator=default") })
		if t.Logf("%s: %+v", backend, calls); calls.Clients != 1 || calls.Compilations > 4 {
			t.Fail()
		}
		if len(got) != 4 || !floats.EqualApprox(got, want, 1e-4) {
			t.Errorf("%s scores %v, and the Go backend %v", backend, got, want)
		}
	}
}
