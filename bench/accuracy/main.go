// Command accuracy scores configurations on the suites that bench/cases.py writes.
//
//	go run ./bench/accuracy [flags] SUITE_FOLDER...
//
// For each configuration and suite it prints a row of a Markdown table: the mean
// and median test root PEHE, the mean ratio to the best constant's, the root PEHE
// of the fit's own ATE, the share of effects that their intervals cover and the
// intervals' mean width, the seconds of a fit on one thread, and the paired
// difference from the first configuration.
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
	pattern := flag.String("match", "*", "use only the cases whose names match this pattern")
	most := flag.Int("cases", math.MaxInt, "use only the first so many cases of each suite")
	spread := flag.Float64("least-sd", -1, "use only cases whose true effect has a larger standard deviation")
	flag.Parse()
	if len(configs) == 0 {
		configs = []string{"{}"}
	}
	fmt.Println("| suite | cases | config | mean | median | over the constant's | its ATE's | covered | width | seconds | less the first (95% interval) |")
	for _, suite := range flag.Args() {
		cases, err := readSuite(filepath.Join(suite, *pattern), *most, *spread)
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

func readSuite(pattern string, most int, leastSpread float64) (cases []testCase, err error) {
	folders, _ := filepath.Glob(pattern)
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
		return nil, fmt.Errorf("%s has fewer than two cases", pattern)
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
		r, err := score(cases, cfg)
		if err != nil {
			return err
		}
		pehe := r.pehe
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
		fmt.Printf("| %s | %v | %s | %.4f | %.4f | %.2f | %.4f | %.1f%% | %.3f | %.2f | %+.3f (%+.3f to %+.3f) |\n", suite, n, text, stat.Mean(pehe, nil),
			(sorted[(len(pehe)-1)/2]+sorted[len(pehe)/2])/2, stat.Mean(ratios, nil), stat.Mean(r.ofATE, nil),
			100*stat.Mean(r.covered, nil), stat.Mean(r.width, nil), stat.Mean(r.seconds, nil), gap, gap-half, gap+half)
	}
	return nil
}

// results has an entry for each case. covered and width are 0 for a method with no intervals.
type results struct{ pehe, ofATE, covered, width, seconds []float64 }

func score(cases []testCase, cfg tatee.Config) (r results, _ error) {
	for _, column := range []*[]float64{&r.pehe, &r.ofATE, &r.covered, &r.width, &r.seconds} {
		*column = make([]float64, len(cases))
	}
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for k, c := range cases {
		group.Go(func() error {
			start := time.Now()
			model, err := tatee.Fit(context.Background(), c.train, cfg)
			if err != nil {
				return err
			}
			r.seconds[k] = time.Since(start).Seconds()
			p, err := model.PredictWithIntervals(c.test)
			if errors.Is(err, tatee.ErrNoIntervals) {
				p, err = model.Predict(c.test)
			}
			if err != nil {
				return err
			}
			r.pehe[k] = metrics.RootPEHE(p.Effect, c.truth)
			r.ofATE[k] = metrics.RootPEHE(slices.Repeat([]float64{model.Summary().ATE.Value}, len(c.truth)), c.truth)
			for i, lower := range p.Lower {
				r.width[k] += (p.Upper[i] - lower) / float64(len(c.truth))
				if lower <= c.truth[i] && c.truth[i] <= p.Upper[i] {
					r.covered[k] += 1 / float64(len(c.truth))
				}
			}
			return nil
		})
	}
	return r, group.Wait()
}
