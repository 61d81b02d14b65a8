// Command scores measures how well each score chooses settings, where the truth
// is known. It searches one grid on ten realisations of IHDP and ten of ACIC 2016.
//
//	go run ./bench/scores STORE
//
// For each score it prints the cross-validated root PEHE of its choice, over that
// of the best choice: the mean and the worst of those ratios.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: scores STORE")
	}
	store, err := sweep.Open(os.Args[1])
	if err == nil {
		err = study(store, "IHDP", datasets.IHDP)
	}
	if err == nil {
		err = study(store, "ACIC 2016", datasets.ACIC2016Causallib)
	}
	if err != nil {
		log.Fatal(err)
	}
}

func study(store *sweep.Store, name string, load func(context.Context, int) (*datasets.Data, error)) error {
	ctx, scores := context.Background(), sweep.AllScores()
	chosen, typical := make([][]float64, len(scores)), []float64(nil)
	s := sweep.Search{
		Config: tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome, Method: tatee.TARNet}, Folds: 3,
		Axes: []sweep.Axis{sweep.Numbers("sparsity", 0.1, 0.6, 2), sweep.Numbers("decay", 0.0001, 0.001, 0.01), sweep.Numbers("rate", 0.001, 0.01)},
	}
	for number := 1; number <= 10; number++ {
		data, err := load(ctx, number)
		if err != nil {
			return err
		}
		if s.Data, err = sweep.FromDataset(data); err != nil {
			return err
		}
		for k, score := range scores {
			s.Score = score
			board, err := s.Run(ctx, store, sweep.Options{})
			if err != nil {
				return err
			}
			pehe := func(rank int) float64 { return math.Sqrt(board.Entries[rank].Standing(sweep.Truth).Loss) }
			if chosen[k] = append(chosen[k], pehe(0)); score == sweep.Truth {
				typical = append(typical, pehe(len(board.Entries)/2))
			}
		}
	}
	best := chosen[slices.Index(scores, sweep.Truth)]
	row := func(label string, pehe []float64) {
		ratios := make([]float64, len(pehe))
		for k := range pehe {
			ratios[k] = pehe[k] / best[k]
		}
		fmt.Printf("| %s | %s | %.3f | %.2f | %.2f |\n", name, label, stat.Mean(pehe, nil), stat.Mean(ratios, nil), slices.Max(ratios))
	}
	for k, score := range scores {
		row(string(score), chosen[k])
	}
	row("the median candidate", typical)
	return nil
}
