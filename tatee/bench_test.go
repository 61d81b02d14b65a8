package tatee_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/datasets/datasetstest"
)

func BenchmarkPaperStep(b *testing.B) {
	data, err := datasets.IHDP(b.Context(), 1)
	datasetstest.Require(b, err)
	for _, method := range []tatee.Method{tatee.TARNet, tatee.CFR, tatee.TATEE} {
		b.Run(string(method), func(b *testing.B) {
			cfg, steps := config(method), 0
			for cfg.Preset = tatee.Paper; b.Loop(); cfg.Seed++ {
				steps += fit(b, data.Table, cfg).Summary().Steps
			}
			b.ReportMetric(1e3*b.Elapsed().Seconds()/float64(steps), "ms/step")
		})
	}
}

// BenchmarkMethods times a default fit of each method on one thread.
func BenchmarkMethods(b *testing.B) {
	for _, set := range []struct {
		name string
		load func() (*datasets.Data, error)
	}{
		{"ihdp", func() (*datasets.Data, error) { return datasets.IHDP(b.Context(), 1) }},
		{"acic2016", func() (*datasets.Data, error) { return datasets.ACIC2016Causallib(b.Context(), 1) }},
		{"hcmnist", func() (*datasets.Data, error) {
			train, _, err := datasets.HCMNIST(b.Context(), 1)
			return train, err
		}},
	} {
		b.Run(set.name, func(b *testing.B) {
			data, err := set.load()
			datasetstest.Require(b, err)
			for _, method := range tatee.Methods() {
				b.Run(string(method), func(b *testing.B) {
					cfg := config(method)
					for cfg.Threads = 1; b.Loop(); {
						fit(b, data.Table, cfg)
					}
				})
			}
		})
	}
}

func BenchmarkModel(b *testing.B) {
	paper := brief(tatee.TATEE)
	paper.Preset = tatee.Paper
	for name, cfg := range map[string]tatee.Config{"auto": config(tatee.Auto), "tatee": brief(tatee.TATEE), "paper": paper} {
		model, path := fit(b, simulate(500, false).Table, cfg), filepath.Join(b.TempDir(), "model")
		for _, rows := range []int{1, 100_000} {
			data := simulate(rows, false).Table
			b.Run(fmt.Sprintf("%s/predict-%d", name, rows), func(b *testing.B) {
				for b.Loop() {
					effects(model, data)
				}
			})
		}
		b.Run(name+"/save", func(b *testing.B) {
			for b.Loop() {
				must(0, model.Save(path))
			}
		})
		b.Run(name+"/load", func(b *testing.B) {
			must(0, model.Save(path))
			for b.Loop() {
				must(tatee.Load(path))
			}
		})
	}
}

// BenchmarkRows times one epoch, with everything else that Fit does.
func BenchmarkRows(b *testing.B) {
	for _, rows := range []int{10_000, 100_000, 1_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			data, cfg := must(datasets.Simulate(datasets.Simulation{Rows: rows, Covariates: 50})), config(tatee.TATEE)
			for cfg.Batch, cfg.Steps = 256, (rows+255)/256; b.Loop(); {
				fit(b, data.Table, cfg)
			}
			b.ReportMetric(1e6*b.Elapsed().Seconds()/float64(b.N*rows), "µs/row")
		})
	}
}

// BenchmarkCovariates times a step with and without topology, as the input widens.
func BenchmarkCovariates(b *testing.B) {
	for _, width := range []int{16, 64, 256, 1024} {
		data := must(datasets.Simulate(datasets.Simulation{Rows: 2000, Covariates: width}))
		for _, method := range []tatee.Method{tatee.CFR, tatee.TATEE} {
			b.Run(fmt.Sprintf("%d/%s", width, method), func(b *testing.B) {
				steps := 0
				for b.Loop() {
					steps += fit(b, data.Table, config(method)).Summary().Steps
				}
				b.ReportMetric(1e3*b.Elapsed().Seconds()/float64(steps), "ms/step")
			})
		}
	}
}

// BenchmarkIndependentFits, run with -cpu 1,2, shows how throughput grows with cores.
func BenchmarkIndependentFits(b *testing.B) {
	data, cfg := simulate(750, false).Table, config(tatee.TATEE)
	cfg.Preset = tatee.Paper
	b.RunParallel(func(pb *testing.PB) {
		for pb.Next() {
			must(tatee.Fit(b.Context(), data, cfg))
		}
	})
}
