package design

import (
	"math/rand/v2"
	"slices"
)

// Folds parts the rows in use, for cross-fitting. A cluster is never split.
type Folds struct {
	// Of is the fold of each row of the study that is in use.
	Of    []int
	Count int

	rows []int
}

// Folds deals the clusters out to at most the given number of folds, so that
// each fold has its share of every arm, and no fold has all of one.
func (s Sample) Folds(rng *rand.Rand, most int) Folds {
	kinds := s.clustersByRarestArm()
	f := Folds{Of: make([]int, len(s.Arm)), Count: most, rows: s.Rows}
	for _, members := range s.ByArm() {
		f.Count = min(f.Count, s.Clusters(members))
	}
	largest := 0
	for _, clusters := range kinds {
		largest = max(largest, len(clusters))
	}
	if largest > 1 {
		f.Count = min(f.Count, largest) // or a fold would be empty
	}
	foldOfCluster := make([]int, len(s.Cluster))
	for attempt := 0; ; attempt++ {
		for _, clusters := range kinds {
			// Only clusters of mixed arms can leave an arm in one fold. Each kind then starts elsewhere.
			start := 0
			if attempt > 0 {
				start = rng.IntN(f.Count)
			}
			for k, turn := range rng.Perm(len(clusters)) {
				foldOfCluster[clusters[k]] = (start + turn) % f.Count
			}
		}
		for _, i := range s.Rows {
			f.Of[i] = foldOfCluster[s.Cluster[i]]
		}
		if f.usable(s) {
			return f
		}
		if attempt%100 == 99 {
			f.Count--
		}
	}
}

// clustersByRarestArm lists each cluster under the rarest of the arms that it has.
func (s Sample) clustersByRarestArm() [][]int {
	const unseen = -1
	members := s.ByArm()
	rarest := slices.Repeat([]int{unseen}, len(s.Cluster))
	for _, i := range s.Rows {
		arm := &rarest[s.Cluster[i]]
		if *arm == unseen || len(members[s.Arm[i]]) < len(members[*arm]) {
			*arm = s.Arm[i]
		}
	}
	kinds := make([][]int, s.Arms)
	for cluster, arm := range rarest {
		if arm != unseen {
			kinds[arm] = append(kinds[arm], cluster)
		}
	}
	return kinds
}

// usable reports whether every fold has rows, and leaves some of each arm to learn from.
func (f Folds) usable(s Sample) bool {
	filled := make([]bool, f.Count)
	for _, members := range s.ByArm() {
		spread := false
		for _, i := range members {
			filled[f.Of[i]] = true
			spread = spread || f.Of[i] != f.Of[members[0]]
		}
		if !spread && f.Count > 1 {
			return false
		}
	}
	return !slices.Contains(filled, false)
}

func (f Folds) where(keep func(fold int) bool) (rows []int) {
	for _, i := range f.rows {
		if keep(f.Of[i]) {
			rows = append(rows, i)
		}
	}
	return rows
}

// In lists the rows of fold k.
func (f Folds) In(k int) []int { return f.where(func(fold int) bool { return fold == k }) }

// Outside lists the rows from which fold k is predicted: those of the other folds.
// One fold means no cross-fitting, so it is predicted from itself.
func (f Folds) Outside(k int) []int {
	return f.where(func(fold int) bool { return fold != k || f.Count == 1 })
}

// Before lists the rows of the folds before k.
func (f Folds) Before(k int) []int { return f.where(func(fold int) bool { return fold < k }) }

// From lists the rows of fold k and of those after it.
func (f Folds) From(k int) []int { return f.where(func(fold int) bool { return fold >= k }) }
