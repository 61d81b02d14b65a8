//go:build xla

package tatee_test

import (
	"os"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
)

// TestXLAParity uses the plugin that GOMLX_BACKEND names, or else any that is installed.
func TestXLAParity(t *testing.T) {
	backend, named := os.Getenv("GOMLX_BACKEND"), true
	if !strings.HasPrefix(backend, "xla") {
		backend, named = "xla", false
	}
	run := func(t *testing.T, cfg tatee.Config, backend string, binary bool) (losses, effect []float64) {
		data := simulate(256, binary).Table
		cfg.Backend, cfg.Threads, cfg.Steps, cfg.Rate = backend, 1, 4, 1e-3
		if isLinear(cfg.Method) {
			cfg.Base = tatee.Network
		}
		cfg.Progress = func(p tatee.Progress) { losses = append(losses, p.Loss.Outcome, p.Loss.Balance, p.Loss.Topo) }
		model, err := tatee.Fit(t.Context(), data, cfg)
		if err != nil && !named && strings.Contains(err.Error(), "needs a PJRT plugin") {
			t.Skip("no PJRT plugin is installed; name one in GOMLX_BACKEND")
		}
		return losses, effects(must(model, err), data)
	}
	paper := brief(tatee.TATEE)
	paper.Preset = tatee.Paper
	configs := []tatee.Config{paper}
	for _, method := range tatee.Methods() {
		configs = append(configs, brief(method))
	}
	for k, cfg := range configs {
		t.Run(string(cfg.Method)+string(cfg.Preset), func(t *testing.T) {
			gotLosses, got := run(t, cfg, backend, k%2 == 1)
			wantLosses, want := run(t, cfg, "go", k%2 == 1)
			if !floats.EqualApprox(gotLosses, wantLosses, 1e-4) {
				t.Errorf("the losses are\n%v\nbut on the Go backend\n%v", gotLosses, wantLosses)
			}
			if gap := metrics.RootPEHE(got, want); !(gap < 1e-3) {
				t.Errorf("the effects differ from the Go backend's by %v", gap)
			}
		})
	}
}
