package encode

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
)

// stratification is each row's stratum, as an index into labels.
type stratification struct {
	of     []int
	labels []string
}

// leastMeanRows is the fewest rows that levels must average for a learner to tell them apart.
const leastMeanRows = 20

// areLarge reports whether a learner can be given an input for each stratum.
func (st stratification) areLarge() bool {
	return len(st.labels) <= MaxLevels && len(st.of) >= leastMeanRows*len(st.labels)
}

// serveAsClusters reports whether the strata are many and small, as matched pairs are, and hold whole clusters.
func (st stratification) serveAsClusters(s design.Sample) bool {
	count := len(st.labels)
	manySmall := count >= 30 && !st.areLarge()
	tiny := count >= 8 && s.Clusters(s.Rows) <= 4*count
	return (manySmall || tiny) && st.nest(s.Cluster)
}

// nest reports whether each cluster lies within one stratum.
func (st stratification) nest(cluster []int) bool {
	const unseen = -1
	home := slices.Repeat([]int{unseen}, len(cluster))
	for i, stratum := range st.of {
		if home[cluster[i]] != unseen && home[cluster[i]] != stratum {
			return false
		}
		home[cluster[i]] = stratum
	}
	return true
}

// shares returns each arm's share of the weight in each stratum.
func (st stratification) shares(s design.Sample) [][]float64 {
	members := make([][]int, len(st.labels))
	for i, stratum := range st.of {
		members[stratum] = append(members[stratum], i)
	}
	shares := make([][]float64, len(members))
	for stratum := range shares {
		s.Rows = members[stratum]
		shares[stratum] = s.Shares()
	}
	return shares
}

// means returns the weighted mean of each input in each stratum.
func (st stratification) means(x matrix.Matrix, weight []float64) [][]float64 {
	means, totals := make([][]float64, len(st.labels)), make([]float64, len(st.labels))
	for stratum := range means {
		means[stratum] = make([]float64, x.Cols)
	}
	for i, stratum := range st.of {
		totals[stratum] += weight[i]
		for j, v := range x.Row(i) {
			means[stratum][j] += weight[i] * float64(v)
		}
	}
	for stratum, total := range totals {
		floats.Scale(1/total, means[stratum])
	}
	return means
}

// mundlak returns inputs that adjust for the strata as fixed effects do, however many
// they are. Given what a stratum was assigned and its means of the other inputs x,
// which stratum it is says no more about a row's arm (Arkhangelsky and Imbens, 2024).
// With indicators, each stratum gets an input of its own in place of those means.
func (st stratification) mundlak(x matrix.Matrix, weight []float64, assigned [][]float64, indicators bool) *Lookup {
	inputs := st.means(x, weight)
	for stratum := range inputs {
		if indicators {
			inputs[stratum] = make([]float64, len(st.labels))
			inputs[stratum][stratum] = 1
		}
		inputs[stratum] = append(inputs[stratum], assigned[stratum]...)
	}
	return newLookup(st.labels, inputs, st.of)
}
