package learn

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/gomlx/gomlx/core/graph"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/internal/nets"
)

// Learner fits the mean of Y given X. It knows nothing of treatments.
type Learner interface{ job(Regression) job }

// Regression is a weighted regression or, if Binary, a classification.
type Regression struct {
	X matrix.Matrix
	// Y and Weight have an entry for each row of X. Only ratios of weights matter.
	Y, Weight []float32
	Binary    bool
	// Rows lists the rows to learn from.
	Rows []int
	// Cluster, if not nil, numbers the sets of rows that are independent of each other.
	Cluster []int
	// DesignEffect, if above 1, says that so many of them are worth one independent row.
	DesignEffect float64
}

// on returns the regression on other rows.
func (r Regression) on(rows []int) Regression {
	r.Rows = rows
	return r
}

// effective returns how many independent rows of equal weight would be as informative,
// (Σw)² / Σw² over the design effect, and the factor that makes the weights add up to that.
func (r Regression) effective() (rows, factor float64) {
	var sum, squares float64
	for _, i := range r.Rows {
		w := float64(r.Weight[i])
		sum, squares = sum+w, squares+w*w
	}
	factor = sum / squares / max(r.DesignEffect, 1)
	return factor * sum, factor
}

func (r Regression) meanY() float64 {
	var sum, total float64
	for _, i := range r.Rows {
		sum += float64(r.Weight[i]) * float64(r.Y[i])
		total += float64(r.Weight[i])
	}
	return sum / total
}

// link turns what is learnt, log-odds if Y is binary, into the mean of Y.
func (r Regression) link(f *formula.Formula) *formula.Formula {
	if r.Binary {
		return formula.Logistic(f)
	}
	return f
}

// sample keeps at most the given number of rows, at random and in their order.
func sample(rng *rand.Rand, rows []int, most int) []int {
	if len(rows) <= most {
		return rows
	}
	picks := rng.Perm(len(rows))[:most]
	slices.Sort(picks)
	for k, at := range picks {
		picks[k] = rows[at]
	}
	return picks
}

// Constant is the learner that ignores X.
type Constant struct{}

func (Constant) job(r Regression) job {
	return job{fit: func(context.Context, worker) (*formula.Formula, error) {
		return formula.Constant(float32(r.meanY())), nil
	}}
}

// Network is the learner that is an encoder and one head.
type Network struct {
	Recipe
	// ByClass gives every batch of a classification the same number of rows of each
	// class, as the papers do. Rounding that number biases a small probability.
	ByClass bool
}

func (m Network) job(r Regression) job {
	strata := [][]int{r.Rows}
	if m.ByClass {
		strata = make([][]int, 2)
		for _, i := range r.Rows {
			strata[int(r.Y[i])] = append(strata[int(r.Y[i])], i)
		}
	}
	return netJob(m.schedule(len(r.Rows)), func(rng *rand.Rand) (*nets.Task, *formula.Formula) {
		net := m.newEncoder(rng, r.X.Cols)
		net.Layers = append(net.Layers, m.newHead(rng, net.Width(r.X.Cols), 1).Layers...)
		return &nets.Task{
			MLPs: []*nets.MLP{net}, X: r.X, Columns: [][]float32{r.Y}, Weight: r.Weight, Strata: strata,
			Loss: func(b *nets.Batch, _ nets.Encoded) (objective, mean *graph.Node) {
				mean = b.Mean(rowLoss(b.Apply(net, b.X), b.Columns[0], r.Binary))
				return m.objective(b, mean, r, net), mean
			},
		}, r.link(formula.Net(net))
	})
}
