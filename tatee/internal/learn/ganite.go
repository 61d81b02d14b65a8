package learn

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// GANITE is two adversarial games (Yoon, Jordon and van der Schaar, 2018). In the
// first, a generator fills in each row's missing outcome so that a critic cannot
// tell which was observed. In the second, a generator of both outcomes from the
// covariates alone learns from those completed rows. Players move at the same time.
type GANITE struct{ Recipe }

const (
	ganNoise = 2 // columns of noise for each generator, and for drawing its two outcomes
	ganDraws = 8 // of noise, averaged in a prediction
	// The supervised loss weighs this many times the adversarial one.
	ganSupervision = 10
)

// generator is an encoder with a head for each arm.
type generator struct {
	encoder *nets.MLP
	heads   [2]*nets.MLP
}

func (m GANITE) newGenerator(rng *rand.Rand, inputs int) generator {
	encoder := m.newEncoder(rng, inputs+ganNoise)
	width := encoder.Width(inputs)
	return generator{encoder, [2]*nets.MLP{m.newHead(rng, width, 1), m.newHead(rng, width, 1)}}
}

// task returns a game between g and a new critic, which sees a row and two outcomes.
func (m GANITE) task(rng *rand.Rand, d design.Design, g generator) (task *nets.Task, critic *nets.MLP) {
	critic = nets.NewMLP(rng, m.Activation, nets.Linear, slices.Concat([]int{d.X.Cols + 2}, m.Encoder, []int{1})...)
	outcome := outcomeRegression(d)
	return &nets.Task{
		MLPs: []*nets.MLP{g.encoder, g.heads[0], g.heads[1], critic},
		X:    d.X, Columns: [][]float32{outcome.Y, inArm(d, 1)}, Weight: outcome.Weight, Strata: d.ByArm(), Noise: 4 * ganNoise,
	}, critic
}

// noise returns one of the batch's four independent sets of noise.
func noise(b *nets.Batch, set int) *graph.Node {
	return graph.Slice(b.Noise, graph.AxisRange(), graph.AxisRange(set*ganNoise, (set+1)*ganNoise))
}

// outcomes builds both outputs, as log-odds for a binary outcome.
func (g generator) outcomes(b *nets.Batch, frozen bool, inputs ...*graph.Node) *graph.Node {
	first, rest := b.Fixed, b.Apply
	if frozen {
		first, rest = b.Frozen, b.Frozen
	}
	z := first(g.encoder, beside(inputs...))
	return beside(rest(g.heads[0], z), rest(g.heads[1], z))
}

// realise turns a generator's outputs into outcomes. Binary ones are drawn, or the
// critic would know them by their fractions, but keep the gradient of their chances.
func realise(raw, noise *graph.Node, binary bool) *graph.Node {
	if !binary {
		return raw
	}
	p := graph.Logistic(raw)
	drawn := graph.PositiveIndicator(graph.Sub(graph.MulScalar(p, 2), graph.OnePlus(noise)))
	return graph.Add(p, graph.StopGradient(graph.Sub(drawn, p)))
}

// complete builds the first generator's outputs, and both outcomes with the observed one in its place.
func (g generator) complete(b *nets.Batch, d design.Design, frozen bool) (raw, both *graph.Node) {
	y, treated := b.Columns[outcomeColumn], b.Columns[treatedColumn]
	raw = g.outcomes(b, frozen, b.X, treated, y, noise(b, 0))
	made := realise(raw, noise(b, 1), d.Binary)
	return raw, beside(choose(treated, y, column(made, 0)), choose(treated, column(made, 1), y))
}

// Fit implements Estimator.
func (m GANITE) Fit(ctx context.Context, run *Run, d design.Design) (*formula.Formula, error) {
	schedule := m.schedule(len(d.Rows))
	var filler generator
	_, err := run.one(ctx, "counterfactuals", netJob(schedule, func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		filler = m.newGenerator(rng, d.X.Cols+2)
		task, critic := m.task(rng, d, filler)
		task.Loss = func(b *nets.Batch, _ nets.Encoded) (objective, supervised *graph.Node) {
			treated := b.Columns[treatedColumn]
			raw, both := filler.complete(b, d, false)
			supervised = b.Mean(rowLoss(choose(treated, column(raw, 0), column(raw, 1)), b.Columns[outcomeColumn], d.Binary))
			seen := beside(b.X, both)
			game := graph.Sub(crossEntropy(b, b.Fixed(critic, seen), treated), crossEntropy(b, b.Frozen(critic, seen), treated))
			return graph.Add(game, graph.MulScalar(supervised, ganSupervision)), supervised
		}
		return task, nil
	}))
	if err != nil {
		return nil, err
	}
	return run.one(ctx, "effects", netJob(schedule, func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		g := m.newGenerator(rng, d.X.Cols)
		task, critic := m.task(rng, d, g)
		task.Frozen = []*nets.MLP{filler.encoder, filler.heads[0], filler.heads[1]}
		task.Loss = func(b *nets.Batch, _ nets.Encoded) (objective, supervised *graph.Node) {
			_, completed := filler.complete(b, d, true)
			raw := g.outcomes(b, false, b.X, noise(b, 2))
			supervised = b.Mean(rowLoss(raw, completed, d.Binary))
			made, yes := beside(b.X, realise(raw, noise(b, 3), d.Binary)), graph.OnesLike(b.Columns[0])
			judged := graph.Add(crossEntropy(b, b.Fixed(critic, beside(b.X, completed)), yes), crossEntropy(b, b.Fixed(critic, made), graph.OneMinus(yes)))
			game := graph.Add(judged, crossEntropy(b, b.Frozen(critic, made), yes))
			return graph.Add(game, graph.MulScalar(supervised, ganSupervision)), supervised
		}
		return task, g.mean(rng, d)
	}))
}

// mean averages the generator over fixed draws of its noise.
func (g generator) mean(rng *rand.Rand, d design.Design) *formula.Formula {
	outcome := outcomeRegression(d)
	draws := make([]*formula.Formula, ganDraws)
	for k := range draws {
		noise := make([]float32, ganNoise)
		for j := range noise {
			noise[j] = 2*rng.Float32() - 1
		}
		draws[k] = formula.Chain(formula.Join(formula.Chain(), formula.Constant(noise...)),
			formula.Net(g.encoder), outcome.link(formula.Join(formula.Net(g.heads[0]), formula.Net(g.heads[1]))))
	}
	return formula.Mean(draws...)
}
