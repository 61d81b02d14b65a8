package design_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/tatee/internal/design"
)

func ExampleSample_Folds() {
	// Four schools of two pupils. The first two are controls.
	s := design.Independent(make([]float64, 8), []int{0, 0, 0, 0, 1, 1, 1, 1}, 2)
	s.Cluster = []int{0, 0, 1, 1, 2, 2, 3, 3}
	folds := s.Folds(rand.New(rand.NewPCG(1, 1)), 5)
	fmt.Println(folds.Count, "folds of", len(folds.In(0)), "pupils")
	// Output: 2 folds of 4 pupils
}

// randomSample has clusters of one to four rows, which are often of mixed arms.
func randomSample(rng *rand.Rand) design.Sample {
	arms := 2 + rng.IntN(3)
	var arm, cluster []int
	for c := range 2 + rng.IntN(12) {
		for range 1 + rng.IntN(4) {
			arm, cluster = append(arm, rng.IntN(arms)), append(cluster, c)
		}
	}
	s := design.Independent(make([]float64, len(arm)), arm, arms)
	s.Cluster = cluster
	return s
}

func TestFoldsKeepClustersWholeAndLeaveEveryArmToLearnFrom(t *testing.T) {
	rng, tried := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		s := randomSample(rng)
		if slices.ContainsFunc(s.ByArm(), func(rows []int) bool { return s.Clusters(rows) < 2 }) {
			continue
		}
		tried++
		folds, held := s.Folds(rng, 5), 0
		for k := range folds.Count {
			in, train := folds.In(k), design.Design{Sample: s}.On(folds.Outside(k))
			held += len(in)
			split := s.Clusters(in)+s.Clusters(train.Rows) != s.Clusters(s.Rows)
			if len(in) == 0 || folds.Count > 1 && split || slices.Contains(train.Shares(), 0) {
				t.Fatalf("the arms %v in the clusters %v have the folds %v", s.Arm, s.Cluster, folds.Of)
			}
		}
		if held != len(s.Rows) {
			t.Fatalf("%d of %d rows are held out", held, len(s.Rows))
		}
	}
	if tried < 1000 {
		t.Errorf("only %d samples were tried", tried)
	}
}

func TestEachFoldHasItsShareOfARareArm(t *testing.T) {
	arm := make([]int, 500)
	copy(arm[100:], slices.Repeat([]int{1}, 10))
	s := design.Independent(make([]float64, len(arm)), arm, 2)
	folds := s.Folds(rand.New(rand.NewPCG(1, 1)), 5)
	for k := range 5 {
		if members := (design.Design{Sample: s}).On(folds.In(k)).ByArm(); len(members[0]) != 98 || len(members[1]) != 2 {
			t.Errorf("fold %d has %d controls and %d treated", k, len(members[0]), len(members[1]))
		}
	}
}
