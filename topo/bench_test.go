package topo_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
	"github.com/tatee-go/tatee/topo"
	"github.com/tatee-go/tatee/topo/internal/topotest"
)

// BenchmarkRips times H0 and H1 from ready distances. TATEE_CLOUDS may name a
// folder of CSV clouds to time as well, as bench/compare.py does.
func BenchmarkRips(b *testing.B) {
	run := func(name string, c topo.Cloud) {
		b.Run(name, func(b *testing.B) {
			var (
				d topo.Distances
				w topo.Workspace
			)
			if err := d.Measure(b.Context(), c); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if _, err := w.Rips(b.Context(), &d, topo.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	rng := rand.New(rand.NewPCG(1, 1))
	run("normal-200x16", topotest.Draw(200, 16, rng.NormFloat64))
	run("ring-1000", topotest.Circle(rng, 1000, 1, 0.1))
	if folder := os.Getenv("TATEE_CLOUDS"); folder != "" {
		files, _ := filepath.Glob(filepath.Join(folder, "*.csv"))
		for _, file := range files {
			values, dim, err := table.ReadMatrix(file)
			if err != nil {
				b.Fatal(err)
			}
			run(strings.TrimSuffix(filepath.Base(file), ".csv"), topo.Cloud{Data: values, Dim: dim})
		}
	}
}

func BenchmarkMeasure(b *testing.B) {
	c := topotest.Draw(256, 200, rand.New(rand.NewPCG(1, 1)).NormFloat64)
	var d topo.Distances
	for b.Loop() {
		if err := d.Measure(b.Context(), c); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkDiagramDistances(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	x, y := diagramOf(randomBars(rng, 500)...), diagramOf(randomBars(rng, 500)...)
	for k, m := range []metric{wasserstein, bottleneck} {
		b.Run([]string{"wasserstein-500", "bottleneck-500"}[k], func(b *testing.B) {
			for b.Loop() {
				if _, err := m(x, y); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
