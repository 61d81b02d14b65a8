package experiments

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/topo/loss"
)

// This file gives topology its best chance: covariates on loops, under heavy-tailed noise.
// TATEE and CFR are tuned by their true errors, with equal budgets, and then compared on fresh seeds.

var loopNoise = datasets.Noise{Alpha: 1.2, Scale: 0.3}

// firstTestSeed parts the seeds of the test from those of the tuning.
const firstTestSeed = 1000

// loopSetting is one method's settings. It is CFR if topo is 0.
type loopSetting struct {
	keepTails, shuffled bool
	rate, balance, topo float64
}

// loopCandidates returns the 24 settings of CFR, and the 24 of TATEE.
func (z sizes) loopCandidates(keepTails bool) (cfr, withTopology []loopSetting) {
	for _, rate := range []float64{0.003, 0.01, 0.03} {
		for _, balance := range []float64{0, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1} {
			cfr = append(cfr, loopSetting{keepTails: keepTails, rate: rate, balance: balance})
		}
		for _, balance := range []float64{0, 0.03} {
			for _, topo := range []float64{0.01, 0.1, 1, 10} {
				withTopology = append(withTopology, loopSetting{keepTails: keepTails, rate: rate, balance: balance, topo: topo})
			}
		}
	}
	if z.fewCells {
		return cfr[:2], withTopology[:2]
	}
	return cfr, withTopology
}

type loopPlan = plan[loopSetting, measure.Scores]

func (s *Study) addLoops(p *loopPlan, setting loopSetting, firstSeed, seeds int) {
	method := OurTATEE
	if setting.topo == 0 {
		method = TopologyOff
	}
	cfg := method.config(benchmark{}, s.sizes)
	if cfg.KeepTails, cfg.Rate, cfg.Balance = setting.keepTails, setting.rate, &setting.balance; setting.topo > 0 {
		cfg.Topo = &setting.topo
	}
	if setting.shuffled {
		cfg.TopoForm = loss.Shuffled
	}
	for seed := range seeds {
		fit := measure.Fit{Source: measure.Source{Benchmark: measure.Loops}, Noise: loopNoise, Trial: firstSeed + seed, Config: cfg}
		p.add(setting, fit, s.shrink()*method.seconds(benchmark{}))
	}
}

func (s *Study) loopTuningSeeds() int { return s.otherTrials / 2 }

func (s *Study) loopTuningPlan() *loopPlan {
	p := new(loopPlan)
	for _, keepTails := range []bool{true, false} {
		cfr, withTopology := s.loopCandidates(keepTails)
		for _, setting := range slices.Concat(cfr, withTopology) {
			s.addLoops(p, setting, 0, s.loopTuningSeeds())
		}
	}
	return p
}

func errorsOf(scores []measure.Scores) []float64 {
	return each(scores, func(s measure.Scores) float64 { return errorOrInf(s.Error, s.Diverged) })
}

// loopTestPlan runs any missing trials of the tuning, whose winners it tests.
func (s *Study) loopTestPlan(ctx context.Context) (*loopPlan, []LoopContest, error) {
	tuning := s.loopTuningPlan()
	tuned, err := tuning.results(ctx, s)
	if err != nil {
		return nil, nil, err
	}
	best := func(candidates []loopSetting) loopSetting {
		return slices.MinFunc(candidates, func(a, b loopSetting) int { return cmp.Compare(median(errorsOf(tuned[a])), median(errorsOf(tuned[b]))) })
	}
	seeds := 2 * s.trials
	p := &loopPlan{stamp: s.stamp("%d fresh trials, after tuning on %d", seeds, s.loopTuningSeeds())}
	p.stamp.addCommits(tuning.stamp.Commits...)
	var contests []LoopContest
	for _, keepTails := range []bool{true, false} {
		cfr, withTopology := s.loopCandidates(keepTails)
		c := LoopContest{KeepTails: keepTails, cfr: best(cfr), tatee: best(withTopology)}
		c.shuffled = c.tatee
		c.shuffled.shuffled = true
		for _, setting := range []loopSetting{c.cfr, c.tatee, c.shuffled} {
			s.addLoops(p, setting, firstTestSeed, seeds)
		}
		contests = append(contests, c)
	}
	return p, contests, nil
}

// loopTasks has those of the test only once the tuning, which decides them, is done.
func (s *Study) loopTasks(ctx context.Context) ([]task, error) {
	tuning, err := s.loopTuningPlan().list()
	if err != nil || len(s.missing(tuning)) > 0 {
		return tuning, err
	}
	test, _, err := s.loopTestPlan(ctx)
	if err != nil {
		return nil, err
	}
	return append(tuning, test.tasks...), test.err
}

// Loops compares tuned TATEE with tuned CFR, where topology should help most.
type Loops struct {
	Stamp    Stamp
	Contests []LoopContest

	scores map[loopSetting][]measure.Scores
}

// LoopContest is the comparison under one treatment of extreme values.
type LoopContest struct {
	// KeepTails is true if they reach the network as they are, and false if they are tamed, as by default.
	KeepTails bool
	// Saved is the median share of CFR's root PEHE that TATEE saves.
	Saved tatee.Estimate

	cfr, tatee, shuffled loopSetting
}

func (c LoopContest) tails() string {
	if c.KeepTails {
		return "tails kept"
	}
	return "tails tamed"
}

// OwnLoops returns the comparison on covariates that lie on loops.
func (s *Study) OwnLoops(ctx context.Context) (*Loops, error) {
	p, contests, err := s.loopTestPlan(ctx)
	if err != nil {
		return nil, err
	}
	l := &Loops{Contests: contests}
	if l.scores, err = p.results(ctx, s); err != nil {
		return nil, err
	}
	l.Stamp = p.stamp
	for k, c := range contests {
		l.Contests[k].Saved = l.saved(c.tatee, c.cfr)
	}
	return l, nil
}

func (l *Loops) saved(by, of loopSetting) tatee.Estimate {
	return medianOf(pairs(errorsOf(l.scores[by]), errorsOf(l.scores[of]), saving))
}

// Table returns a row for each method, under each treatment of extreme values.
func (l *Loops) Table() Table {
	t := Table{
		Title: "Tuned TATEE and tuned CFR, on loops under heavy-tailed noise", Stamp: l.Stamp,
		Note:   "Medians over paired trials. Shuffled is TATEE with its topological gradient dealt to random rows.",
		Header: []string{"extreme values", "method", "rate", "balance", "topo", "root PEHE", "share of CFR's error saved"},
	}
	for _, c := range l.Contests {
		row := func(name string, setting loopSetting, saved Cell) {
			t.add(text(c.tails()), text(name), number(setting.rate), number(setting.balance), number(setting.topo), estimate(medianOf(errorsOf(l.scores[setting]))), saved)
		}
		row("CFR", c.cfr, Cell{})
		row("TATEE", c.tatee, estimate(c.Saved))
		row("shuffled", c.shuffled, estimate(l.saved(c.shuffled, c.cfr)))
	}
	constants := each(l.scores[l.Contests[0].cfr], func(s measure.Scores) float64 { return s.Constant })
	t.add(Cell{}, text(Constant), Cell{}, Cell{}, Cell{}, estimate(medianOf(constants)), Cell{})
	return t
}

func (s *Study) judgeLoops(ctx context.Context, j *judge) error {
	l, err := s.OwnLoops(ctx)
	if err != nil {
		return err
	}
	j.stamp, j.trials = l.Stamp, len(l.scores[l.Contests[0].cfr])
	for _, c := range l.Contests {
		j.add("Our own", fmt.Sprintf("On loops, with %s, tuned TATEE beats tuned CFR", c.tails()), "median share of error saved", c.Saved, above(0))
	}
	return nil
}
