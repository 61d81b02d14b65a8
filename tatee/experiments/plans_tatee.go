package experiments

import (
	"cmp"
	"context"
	"slices"

	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// This file lists the trials of the TATEE paper's experiments, and of our own.

// clean is the cell without noise.
var clean datasets.Noise

// cells returns the profile's noise cells, ordered by α and then β.
func (z sizes) cells() []datasets.Noise {
	return slices.DeleteFunc(datasets.NoiseCells(), func(n datasets.Noise) bool {
		return z.fewCells && !slices.Contains([][2]float64{{1, 0}, {1.5, 0.5}, {2, 0}}, [2]float64{n.Alpha, n.Beta})
	})
}

// alphas returns the values of α among the cells, from the lightest tails to the heaviest.
func (z sizes) alphas() (alphas []float64) {
	for _, cell := range slices.Backward(z.cells()) {
		alphas = append(alphas, cell.Alpha)
	}
	return slices.Compact(alphas)
}

// fitLabel gathers the trials of a method in a cell.
type fitLabel struct {
	data   measure.Benchmark
	cell   datasets.Noise
	method Method
}

type fitPlan = plan[fitLabel, measure.Scores]

func (s *Study) addFit(ctx context.Context, p *fitPlan, label fitLabel, b benchmark, cell datasets.Noise, trial int) {
	fit := measure.Fit{Source: s.source(ctx, b.name, &p.stamp), Noise: cell, Trial: trial, Config: label.method.config(b, s.sizes)}
	p.add(label, fit, s.shrink()*label.method.seconds(b))
}

// gridPlan has every trial of the methods, without noise and in each of the cells.
func (s *Study) gridPlan(ctx context.Context, trials int, cells []datasets.Noise, methods ...Method) *fitPlan {
	p := &fitPlan{stamp: s.stamp("%d trials in each of %d noise cells", trials, len(cells))}
	if len(cells) == 0 {
		p.stamp = s.stamp("%d trials", trials)
	}
	for trial := range trials {
		for _, b := range benchmarks {
			for _, cell := range append([]datasets.Noise{clean}, cells...) {
				for _, m := range methods {
					s.addFit(ctx, p, fitLabel{b.name, cell, m}, b, cell, trial)
				}
			}
		}
	}
	return p
}

// ownPlan labels trials by α alone. Unless the profile has every pair of a cell
// and a trial, it takes the fewest pairs that include each cell and each trial.
// Either way, the k-th result of a label is of trial k modulo the number of trials.
func (s *Study) ownPlan(ctx context.Context) *fitPlan {
	p, most := &fitPlan{stamp: Stamp{Profile: s.profile}}, 0
	for _, b := range benchmarks {
		for _, alpha := range append([]float64{0}, s.alphas()...) {
			cells := slices.DeleteFunc(append(s.cells(), clean), func(n datasets.Noise) bool { return n.Alpha != alpha })
			pairs, stride := max(len(cells), s.otherTrials), 1
			if s.everyPair {
				pairs, stride = len(cells)*s.otherTrials, s.otherTrials
			}
			most = max(most, pairs)
			for k := range pairs {
				for _, m := range append([]Method{TATEE}, ownMethods()...) {
					s.addFit(ctx, p, fitLabel{b.name, datasets.Noise{Alpha: alpha}, m}, b, cells[k/stride%len(cells)], k%s.otherTrials)
				}
			}
		}
	}
	p.stamp = p.stamp.with("%d trials without noise, and up to %d at each α, spread over %d noise cells", s.otherTrials, most, len(s.cells()))
	return p
}

// The sizes of Figure 3. While one varies, the other stays at its usual value.
var (
	overheadCovariates = []int{16, 32, 64, 128, 256}
	overheadRows       = []int{800, 1600, 3200, 6400, 12800}
)

const usualCovariates, usualRows = 64, 3200

// overheadPlan labels trials by their rows and covariates.
func (s *Study) overheadPlan() *plan[[2]int, float64] {
	p := &plan[[2]int, float64]{stamp: s.stamp("%d runs at each size", s.timings)}
	for trial := range s.timings { // sizes take turns, so a slow spell of the machine falls on all alike
		for _, rows := range overheadRows {
			for _, covariates := range overheadCovariates {
				if rows == usualRows || covariates == usualCovariates {
					p.add([2]int{rows, covariates}, measure.Overhead{Rows: rows, Covariates: covariates, Trial: trial}, 0.02+1e-5*float64(rows))
				}
			}
		}
	}
	return p
}

// shapeLabel gathers the trials of a row of Figure 4.
type shapeLabel struct {
	method Method
	noise  float64
}

const shapeEpochs, shapeNoise = 20, 0.1

var shapeLabels = []shapeLabel{{CFR, 0}, {TATEE, 0}, {CFR, shapeNoise}, {TATEE, shapeNoise}}

// shapePlan keeps the points of the first trial, after every epoch. The others are looked at only in the end.
func (s *Study) shapePlan() *plan[shapeLabel, []measure.Snapshot] {
	p := &plan[shapeLabel, []measure.Snapshot]{stamp: s.stamp("the first of %d trials", s.trials)}
	for trial := range s.trials {
		for _, label := range shapeLabels {
			// The paper gives no settings for this figure. These are IHDP's, with an encoder that ends in the plane.
			shapes := measure.Shapes{Noise: label.noise, Trial: trial, Config: label.method.config(benchmarks[0], sizes{}), Epochs: []int{shapeEpochs}}
			shapes.Config.Encoder, shapes.Config.Batch = []int{16, 16, 2}, 128
			if shapes.Keep = trial == 0; shapes.Keep {
				shapes.Epochs = upTo(shapeEpochs + 1)
			}
			p.add(label, shapes, 0.05*float64(len(shapes.Epochs)))
		}
	}
	return p
}

// boundPlan labels trials by α. Its noise is symmetric.
func (s *Study) boundPlan(ctx context.Context) *plan[float64, measure.Shift] {
	p := &plan[float64, measure.Shift]{stamp: s.stamp("%d trials at each α, on IHDP", s.trials)}
	b := benchmarks[0]
	for trial := range s.trials {
		for _, alpha := range s.alphas() {
			fit := measure.Stability{Source: s.source(ctx, b.name, &p.stamp), Noise: datasets.Noise{Alpha: alpha}, Trial: trial, Config: TATEE.config(b, s.sizes)}
			p.add(alpha, fit, 1.2*s.shrink())
		}
	}
	return p
}

// seconds is about how long a fit takes.
func (m Method) seconds(b benchmark) float64 {
	ours := map[Method]float64{OurTATEE: 0.66, Orthogonal: 1.55, Auto: 7.6, TopologyOff: 0.45, TopologyShuffled: 0.66}
	timesTARNet := map[Method]float64{DragonNet: 1.05, GANITE: 5.6, TARNet: 1, CFR: 1.4, TATEE: 1.5}
	return cmp.Or(ours[m], timesTARNet[m]*b.seconds, 0.05)
}
