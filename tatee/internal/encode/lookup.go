package encode

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/table"
)

// Lookup encodes a column by giving each of its levels some inputs.
type Lookup struct {
	// Labels are the levels seen in training, folded and sorted, and Inputs has theirs.
	Labels []string
	Inputs [][]float32
	// Missing, the mean over the training rows, serves for any other cell.
	Missing []float32
}

// newLookup takes each level's label and inputs, and each row's level.
func newLookup(labels []string, inputs [][]float64, levels []int) *Lookup {
	order, folded := make([]int, len(labels)), make([]string, len(labels))
	for level, label := range labels {
		order[level], folded[level] = level, table.Fold(label)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(folded[a], folded[b]) })
	l := &Lookup{Labels: gather(folded, order)}
	for _, level := range order {
		l.Inputs = append(l.Inputs, toFloat32(inputs[level]))
	}
	mean := make([]float64, len(inputs[0]))
	for _, level := range levels {
		floats.AddScaled(mean, 1/float64(len(levels)), inputs[level])
	}
	l.Missing = toFloat32(mean)
	return l
}

func toFloat32(values []float64) []float32 {
	narrow := make([]float32, len(values))
	for j, v := range values {
		narrow[j] = float32(v)
	}
	return narrow
}

func (l *Lookup) width() int { return len(l.Missing) }

func (l *Lookup) valid() bool {
	return l.width() > 0 && len(l.Inputs) == len(l.Labels) &&
		!slices.ContainsFunc(l.Inputs, func(inputs []float32) bool { return len(inputs) != l.width() })
}

func (l *Lookup) bind(column table.Column) (filler, Unseen, error) {
	levelOf, unseen := matchLevels(column, l.Labels)
	return filler{l.width(), func(dst []float32, stride int, rows []int) {
		for k, row := range rows {
			if level := levelOf(row); level >= 0 {
				copy(dst[k*stride:], l.Inputs[level])
			} else {
				copy(dst[k*stride:], l.Missing)
			}
		}
	}}, unseen, nil
}

// nearest returns the label whose inputs are nearest to the given ones.
func (l *Lookup) nearest(inputs []float32) (label string) {
	least := math.Inf(1)
	for level, own := range l.Inputs {
		distance := 0.0
		for j, v := range own {
			distance += float64((v - inputs[j]) * (v - inputs[j]))
		}
		if distance < least {
			least, label = distance, l.Labels[level]
		}
	}
	return label
}
