package learn

import (
	"math/rand/v2"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// Data is what an estimator learns from.
type Data struct {
	X matrix.Matrix
	// Y is the outcome, and Treated is 0 or 1, for each row of X.
	Y, Treated []float32
	Binary     bool
	// Arms lists the control rows and the treated rows to learn from.
	Arms [2][]int
}

func (d Data) size() int { return len(d.Arms[0]) + len(d.Arms[1]) }

// rows lists the rows to learn from, controls first.
func (d Data) rows() []int { return slices.Concat(d.Arms[0], d.Arms[1]) }

func (d Data) treatedShare() float32 { return float32(len(d.Arms[1])) / float32(d.size()) }

func (d Data) meanOutcome() float64 {
	sum := 0.0
	for _, i := range d.rows() {
		sum += float64(d.Y[i])
	}
	return sum / float64(d.size())
}

// arm keeps the rows of one arm.
func (d Data) arm(a int) Data {
	d.Arms[1-a] = nil
	return d
}

// target replaces the outcome.
func (d Data) target(y []float32, binary bool) Data {
	d.Y, d.Binary = y, binary
	return d
}

// assignment is the problem of predicting the treatment.
func (d Data) assignment() Data { return d.target(d.Treated, true) }

// link turns what is learnt for the outcome, log-odds if it is binary, into its mean.
func (d Data) link(f *formula.Formula) *formula.Formula {
	if d.Binary {
		return formula.Logistic(f)
	}
	return f
}

// sample keeps at most the given number of rows, at random.
func (d Data) sample(rng *rand.Rand, most int) Data {
	share := float64(most) / float64(d.size())
	for a, arm := range d.Arms {
		if keep := max(int(share*float64(len(arm))), 100); len(arm) > keep {
			picks := rng.Perm(len(arm))[:keep]
			slices.Sort(picks)
			for k, at := range picks {
				picks[k] = arm[at]
			}
			d.Arms[a] = picks
		}
	}
	return d
}

// fold is the rows to learn from, and those that are held out from them.
type fold struct {
	train Data
	held  []int
}

// folds deals each arm's rows out evenly. One fold holds out the rows that it learns from.
func (d Data) folds(rng *rand.Rand, count int) []fold {
	if count == 1 {
		return []fold{{d, d.rows()}}
	}
	folds := make([]fold, count)
	for k := range folds {
		folds[k].train = d
		folds[k].train.Arms = [2][]int{}
	}
	for a, arm := range d.Arms {
		for at, turn := range rng.Perm(len(arm)) {
			for k := range folds {
				if f := &folds[k]; k == turn%count {
					f.held = append(f.held, arm[at])
				} else {
					f.train.Arms[a] = append(f.train.Arms[a], arm[at])
				}
			}
		}
	}
	return folds
}

// outOfFold applies each fold's formula to the rows it held out. The result has a row for each row of X.
func outOfFold(folds []fold, fitted []*formula.Formula) (out matrix.Matrix, err error) {
	for k, f := range folds {
		part, err := fitted[k].Rows(f.train.X, f.held)
		if err != nil {
			return out, err
		}
		if k == 0 {
			out = matrix.New(f.train.X.Rows, part.Cols)
		}
		for at, i := range f.held {
			copy(out.Row(i), part.Row(at))
		}
	}
	return out, nil
}

// evaluate applies f to the rows to learn from. The result has a row for each row of X.
func (d Data) evaluate(f *formula.Formula) (matrix.Matrix, error) {
	return outOfFold(d.folds(nil, 1), []*formula.Formula{f})
}
