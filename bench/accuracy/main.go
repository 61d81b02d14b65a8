// Command accuracy scores a configuration on the suites that bench/cases.py writes.
//
//	go run ./bench/accuracy [-config JSON] [-cases] SUITE_FOLDER...
//
// For each suite it prints the mean and median test root PEHE, the mean ratio to
// the best constant's, and the seconds that a fit takes on one thread.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

func main() {
	config := flag.String("config", "{}", `fields of tatee.Config as JSON, such as {"Method": "cfr"}`)
	each := flag.Bool("cases", false, "print each case's root PEHE and the constant's too")
	flag.Parse()
	cfg := tatee.Config{Treatment: "t", Outcome: "y", Threads: 1}
	if err := json.Unmarshal([]byte(*config), &cfg); err != nil {
		log.Fatal(err)
	}
	for _, suite := range flag.Args() {
		if err := scoreSuite(suite, cfg, *each); err != nil {
			log.Fatal(err)
		}
	}
}

type score struct{ pehe, constant, seconds float64 }

func scoreSuite(suite string, cfg tatee.Config, each bool) error {
	cases, err := filepath.Glob(filepath.Join(suite, "*"))
	if err != nil || len(cases) == 0 {
		return fmt.Errorf("no cases in %s", suite)
	}
	scores := make([]score, len(cases))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k, folder := range cases {
		group.Go(func() (err error) {
			scores[k], err = scoreCase(folder, cfg)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	var pehe, ratio, seconds []float64
	for k, s := range scores {
		pehe, seconds = append(pehe, s.pehe), append(seconds, s.seconds)
		if s.constant > 1e-6 {
			ratio = append(ratio, s.pehe/s.constant)
		}
		if each {
			fmt.Printf("%s %.4f %.4f\n", cases[k], s.pehe, s.constant)
		}
	}
	slices.Sort(pehe)
	fmt.Printf("%-12s mean %.3f  median %.3f  ratio %.3f  seconds %.2f (most %.2f)\n", filepath.Base(suite), stat.Mean(pehe, nil),
		(pehe[(len(pehe)-1)/2]+pehe[len(pehe)/2])/2, stat.Mean(ratio, nil), stat.Mean(seconds, nil), slices.Max(seconds))
	return nil
}

func scoreCase(folder string, cfg tatee.Config) (score, error) {
	train, err1 := table.Read(filepath.Join(folder, "train.csv"))
	test, err2 := table.Read(filepath.Join(folder, "test.csv"))
	truth, _, err3 := table.ReadMatrix(filepath.Join(folder, "truth.csv"))
	if err := errors.Join(err1, err2, err3); err != nil {
		return score{}, err
	}
	start := time.Now()
	model, err := tatee.Fit(context.Background(), train, cfg)
	if err != nil {
		return score{}, fmt.Errorf("%s: %w", folder, err)
	}
	seconds := time.Since(start).Seconds()
	p, err := model.Predict(test)
	if err != nil {
		return score{}, err
	}
	return score{metrics.RootPEHE(p.Effect, truth), metrics.ConstantPEHE(truth), seconds}, nil
}
