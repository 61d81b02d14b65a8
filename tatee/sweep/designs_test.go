package sweep_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/internal/pinned"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/sweep"
	"github.com/tatee-go/tatee/tatee/table"
)

func TestPinnedScores(t *testing.T) {
	s, store := search("method=t-learner"), must(sweep.Open(t.TempDir()))
	s.Config.Steps = 0
	s.Config.Randomised = true // or the rounding of a propensity could send a chain another way on another processor
	board, _ := run(t, s, store, sweep.Options{})
	pin := pinned.Pin{Name: "scores", Version: store.All()[0].Code}
	for _, score := range sweep.AllScores() {
		standing := board.Entries[0].Standing(score)
		pin.Values = append(pin.Values, standing.Loss, standing.Constant, standing.StandardError)
	}
	pinned.Check(t, []pinned.Pin{pin})
}

// people has each of 150 people the given number of times. The effect of arm a is a times x.
func people(copies, arms int) *sweep.Data {
	rng := rand.New(rand.NewPCG(1, 1))
	var id, x, arm, y, weight []float64
	for person := range 150 {
		a, v, noise := float64(person%arms), rng.NormFloat64(), rng.NormFloat64()
		for range copies {
			id, x, arm, y = append(id, float64(person)), append(x, v), append(arm, a), append(y, a*v+noise)
			weight = append(weight, math.Exp(v))
		}
	}
	columns := []table.Column{table.Numbers("id", id), table.Numbers("x", x), table.Numbers("t", arm), table.Numbers("y", y), table.Numbers("w", weight)}
	return must(sweep.NewData("people", must(table.New(columns...)), nil))
}

func linearSearch(data *sweep.Data, roles tatee.Roles) sweep.Search {
	roles.Treatment, roles.Outcome, roles.Covariates, roles.Randomised = "t", "y", []string{"x"}, true
	return sweep.Search{Data: data, Folds: 3, Config: tatee.Config{Roles: roles}, Axes: []sweep.Axis{{Name: "method", Values: []string{"t-learner"}}}}
}

func TestClustersAreNeitherSplitNorCountedTwice(t *testing.T) {
	store := must(sweep.Open(t.TempDir()))
	once, _ := run(t, linearSearch(people(1, 2), tatee.Roles{}), store, sweep.Options{})
	s := linearSearch(people(9, 2), tatee.Roles{Cluster: "id"})
	copied, _ := run(t, s, store, sweep.Options{})
	// Counting each copy would make it a third.
	if ratio := copied.Entries[0].Standing(sweep.DR).StandardError / once.Entries[0].Standing(sweep.DR).StandardError; !(ratio > 0.75 && ratio < 1.5) {
		t.Errorf("nine copies of each person multiply the standard error by %.2f", ratio)
	}
	_, train, err := store.Replay(t.Context(), s.Trial(copied.Entries[0].Candidate, 0))
	copies := map[float64]int{}
	for _, id := range must(must(must(train, err).Column("id")).Floats()) {
		copies[id]++
	}
	for id, count := range copies {
		if count != 9 || len(copies) != 100 {
			t.Fatalf("a fold learns from %d rows of person %v, among %d people", count, id, len(copies))
		}
	}
}

func TestWeightsEnterTheScores(t *testing.T) {
	store := must(sweep.Open(t.TempDir()))
	plain, _ := run(t, linearSearch(people(1, 2), tatee.Roles{}), store, sweep.Options{})
	weighted, _ := run(t, linearSearch(people(1, 2), tatee.Roles{Weights: "w"}), store, sweep.Options{})
	if a, b := plain.Entries[0], weighted.Entries[0]; a.Weight != 0 || !(b.Weight > 0) || !(b.Standing(sweep.DR).StandardError > a.Standing(sweep.DR).StandardError) {
		t.Errorf("without weights %+v, and with them %+v", a.Scores, b.Scores)
	}
}

func TestManyArmsAreSearchedByTheMethodsThatTakeThem(t *testing.T) {
	store, s := must(sweep.Open(t.TempDir())), linearSearch(people(1, 3), tatee.Roles{})
	board, _ := run(t, s, store, sweep.Options{})
	for _, score := range []sweep.Score{sweep.R, sweep.DR} {
		if standing := board.Entries[0].Standing(score); !(standing.Excess < -2*standing.StandardError) {
			t.Errorf("by %s the true model does not beat a constant: %+v", score, standing)
		}
	}
	s.Axes[0].Values = []string{"tatee"}
	if _, err := s.Run(t.Context(), store, sweep.Options{}); !strings.Contains(fmt.Sprint(err), "tatee compares two arms") {
		t.Errorf("got error %v", err)
	}
}
