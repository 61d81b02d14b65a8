// Command accuracy scores configurations on the suites that bench/cases.py writes.
//
//	go run ./bench/accuracy [flags] SUITE_FOLDER...
//
// For each configuration and suite it prints a row of a Markdown table: the mean
// and median test root PEHE, the mean ratio to the best constant's, the seconds
// of a fit on one thread, and the paired difference from the first configuration.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/metrics"
	"github.com/tatee-go/tatee/tatee/table"
)

func main() {
	var configs []string
	flag.Func("config", `fields of tatee.Config as JSON, such as {"Method": "cfr"}; may be repeated`, func(text string) error {
		configs = append(configs, text)
		return nil
	})
	most := flag.Int("cases", math.MaxInt, "use only the first so many cases of each suite")
	spread := flag.Float64("least-sd", -1, "use only cases whose true effect has a larger standard deviation")
	flag.Parse()
	if len(configs) == 0 {
		configs = []string{"{}"}
	}
	fmt.Println("| suite | cases | config | mean | median | over the constant's | seconds | less the first (95% interval) |")
	for _, suite := range flag.Args() {
		cases, err := readSuite(suite, *most, *spread)
		if err == nil {
			err = compare(filepath.Base(suite), cases, configs)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

type testCase struct {
	train, test *table.Table
	truth       []float64
}

func readSuite(suite string, most int, leastSpread float64) (cases []testCase, err error) {
	folders, _ := filepath.Glob(filepath.Join(suite, "*"))
	for _, folder := range folders[:min(most, len(folders))] {
		train, err1 := table.Read(filepath.Join(folder, "train.csv"))
		test, err2 := table.Read(filepath.Join(folder, "test.csv"))
		truth, _, err3 := table.ReadMatrix(filepath.Join(folder, "truth.csv"))
		if err := errors.Join(err1, err2, err3); err != nil {
			return nil, err
		}
		if metrics.ConstantPEHE(truth) > leastSpread {
			cases = append(cases, testCase{train, test, truth})
		}
	}
	if len(cases) < 2 {
		return nil, fmt.Errorf("%s has fewer than two cases", suite)
	}
	return cases, nil
}

func compare(suite string, cases []testCase, configs []string) error {
	var first []float64
	n := float64(len(cases))
	for _, text := range configs {
		cfg := tatee.Config{Treatment: "t", Outcome: "y", Threads: 1}
		if err := json.Unmarshal([]byte(text), &cfg); err != nil {
			return err
		}
		start := time.Now()
		pehe, err := score(cases, cfg)
		if err != nil {
			return err
		}
		seconds := time.Since(start).Seconds() * float64(runtime.GOMAXPROCS(0)) / n
		var ratios []float64
		for k, c := range cases {
			if constant := metrics.ConstantPEHE(c.truth); constant > 1e-6 { // or the effect is constant
				ratios = append(ratios, pehe[k]/constant)
			}
		}
		if first == nil {
			first = pehe
		}
		gap, spread := stat.MeanStdDev(floats.SubTo(make([]float64, len(pehe)), pehe, first), nil)
		half, sorted := spread/math.Sqrt(n)*distuv.StudentsT{Sigma: 1, Nu: n - 1}.Quantile(0.975), slices.Sorted(slices.Values(pehe))
		fmt.Printf("| %s | %v | %s | %.3f | %.3f | %.2f | %.2f | %+.3f (%+.3f to %+.3f) |\n", suite, n, text, stat.Mean(pehe, nil),
			(sorted[(len(pehe)-1)/2]+sorted[len(pehe)/2])/2, stat.Mean(ratios, nil), seconds, gap, gap-half, gap+half)
	}
	return nil
}

func score(cases []testCase, cfg tatee.Config) ([]float64, error) {
	pehe := make([]float64, len(cases))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k, c := range cases {
		group.Go(func() error {
			model, err := tatee.Fit(context.Background(), c.train, cfg)
			if err != nil {
				return err
			}
			p, err := model.Predict(c.test)
			if err == nil {
				pehe[k] = metrics.RootPEHE(p.Effect, c.truth)
			}
			return err
		})
	}
	return pehe, group.Wait()
}
