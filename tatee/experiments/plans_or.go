package experiments

import (
	"context"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
)

// This file lists the trials of the OR-learners paper's experiments.

// published is a stage 0 with the paper's settings for a data set.
type published struct {
	stage0               tatee.Method
	hidden, width, head  int
	rate, decay          float64
	propensity           tatee.Settings
	inputs               int
	targetShare, seconds float64 // a target's hidden units for each of its inputs; a trial's time for each epoch
}

// The paper tunes for each setting of ACIC 2016. These are its commonest values.
var (
	acicPropensity  = tatee.Settings{Head: []int{20}, Rate: 0.001, Decay: new(0.001), Batch: 128}
	mnistPropensity = tatee.Settings{Head: []int{196, 196}, Rate: 0.005, Decay: new(0.1), Batch: 32}

	publishedFor = map[measure.Benchmark][]published{
		measure.ACIC2016: {
			{tatee.TARNet, 20, 8, 4, 0.005, 0, acicPropensity, 82, 0.5, 0.066},
			{tatee.BNN, 30, 8, 4, 0.01, 0.01, acicPropensity, 82, 0.5, 0.07},
		},
		measure.HCMNIST: {
			{tatee.TARNet, 392, 78, 19, 0.001, 0.1, mnistPropensity, 785, 0.25, 13},
			{tatee.BNN, 294, 78, 39, 0.001, 0.1, mnistPropensity, 785, 0.5, 14},
		},
	}
)

// fittedLosses are the paper's seven, less the two FS forms. Those have the
// gradients of the K forms, so they give the same models.
var fittedLosses = []tatee.Loss{tatee.DR0K, tatee.DR1K, tatee.DR, tatee.R, tatee.IVW}

// trial has a target for each input and, within that, for each of fittedLosses.
func (p published) trial(source measure.Source, trial, epochs int) measure.Targets {
	t := measure.Targets{Source: source, Trial: trial, Config: tatee.Config{
		Preset: tatee.ORPaper, Stage0: p.stage0, Propensity: p.propensity,
		Epochs: epochs, Batch: 64, Rate: p.rate, Decay: &p.decay, Balance: new(0.0), Encoder: []int{p.hidden, p.width}, Head: []int{p.head},
	}}
	for _, input := range tatee.Inputs() {
		var head []int // a relearned target has stage 0's shape
		if size := map[tatee.Input]int{tatee.FromOutcomes: 2, tatee.FromCovariates: p.inputs, tatee.FromRepresentation: p.width}[input]; size > 0 {
			head = []int{max(4, int(p.targetShare*float64(size)))}
		}
		for _, loss := range fittedLosses {
			t.Targets = append(t.Targets, tatee.Target{Loss: loss, Input: input, Head: head})
		}
	}
	return t
}

// targetPlan labels trials by their stage 0.
type targetPlan = plan[tatee.Method, measure.Staged]

const orEpochs = 200

func (s *Study) acicPlan(ctx context.Context) *targetPlan {
	epochs := s.epochs(orEpochs)
	p := &targetPlan{stamp: s.stamp("%d trials over %d settings, of %s", s.acicSettings*s.acicSplits, s.acicSettings, epochsText(epochs))}
	source := s.source(ctx, measure.ACIC2016, &p.stamp)
	for split := range s.acicSplits {
		for source.Setting = 1; source.Setting <= s.acicSettings; source.Setting++ {
			for _, model := range publishedFor[measure.ACIC2016] {
				// The settings share their covariates, so each takes splits and first weights of its own.
				p.add(model.stage0, model.trial(source, 100*split+source.Setting, epochs), model.seconds*float64(epochs))
			}
		}
	}
	return p
}

func (s *Study) mnistPlan(ctx context.Context) *targetPlan {
	p := &targetPlan{stamp: s.stamp("%d trials, of %s and %d for a target on the pixels, where the paper has %d",
		s.mnistRuns, epochsText(s.mnistEpochs), s.pixelEpochs, orEpochs)}
	source := s.source(ctx, measure.HCMNIST, &p.stamp)
	for run := range s.mnistRuns {
		for _, model := range publishedFor[measure.HCMNIST] {
			t := model.trial(source, run, s.mnistEpochs)
			for k := range t.Targets {
				if t.Targets[k].Input == tatee.FromCovariates {
					t.Targets[k].Epochs = s.pixelEpochs
				}
			}
			const pixelShare = 0.3 // of an epoch's time
			p.add(model.stage0, t, s.shrink()*model.seconds*(float64(1+s.mnistEpochs)+pixelShare*float64(s.pixelEpochs-s.mnistEpochs)))
		}
	}
	return p
}

// flowConfig is CFRFlow with the paper's settings for its synthetic data.
func (s *Study) flowConfig(balance float64) tatee.Config {
	return tatee.Config{
		Method: tatee.CFR, Preset: tatee.ORPaper, Flow: 3, Encoder: []int{6}, Head: []int{8},
		Epochs: s.epochs(orEpochs), Rate: 0.01, Decay: new(0.01), Balance: &balance,
	}
}

// flowBalances are no balancing, and CFR's default.
var flowBalances = []float64{0, 1}

// flowPlan labels trials by their weight of balance, and keeps the points of the first.
func (s *Study) flowPlan() *plan[float64, measure.Warp] {
	p := &plan[float64, measure.Warp]{stamp: s.stamp("the first of %d trials, on 500 synthetic rows", s.repeats)}
	for trial := range s.repeats {
		for _, balance := range flowBalances {
			p.add(balance, measure.Flow{Rows: 500, Trial: trial, Config: s.flowConfig(balance), Keep: trial == 0}, 0.5*s.shrink())
		}
	}
	return p
}

// balanceLabel gathers the trials of one point of the balancing figure.
type balanceLabel struct {
	instrument datasets.Instrument
	rows       int
	balance    float64
}

var (
	balanceInstruments = []datasets.Instrument{datasets.NoInstrument, datasets.InstrumentX2}
	balanceRows        = []int{100, 250, 500, 1000}
	balanceWeights     = []float64{0, 0.01, 0.1, 1, 10}
)

func (s *Study) balancePlan() *plan[balanceLabel, measure.Staged] {
	p := &plan[balanceLabel, measure.Staged]{stamp: s.stamp("%d trials at each point", 2*s.repeats)}
	for trial := range 2 * s.repeats {
		for _, instrument := range balanceInstruments {
			for _, rows := range balanceRows {
				for _, balance := range balanceWeights {
					cfg := s.flowConfig(balance)
					cfg.Method, cfg.Stage0, cfg.Target.Head = tatee.ORDR, cfg.Method, []int{8}
					cfg.Propensity = tatee.Settings{Head: []int{4}, Decay: new(0.01)}
					fit := measure.Balancing{Rows: rows, Instrument: instrument, Trial: trial, Config: cfg}
					p.add(balanceLabel{instrument, rows, balance}, fit, s.shrink()*float64(rows)/650)
				}
			}
		}
	}
	return p
}
