// Steps times training steps of the paper's preset, on the backend that GOMLX_BACKEND names, for bench/gpu.py.
//
//	steps ihdp|hcmnist STEPS SEED [FILE.csv]
//
// It prints a line of JSON for each method, and writes the table to the file, if one is named.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

type timing struct {
	Method tatee.Method `json:"method"`
	// Step is the slope of the clock on the count of steps, since a block of them is reported at once.
	Step float64 `json:"ms_per_step"`
	// Setup is the rest of the fit: encoding, compilation and, for the first method, starting the device.
	Setup float64 `json:"setup_s"`
}

func main() {
	if err := run(context.Background(), os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context, args []string) error {
	if len(args) < 3 {
		return errors.New("usage: steps ihdp|hcmnist STEPS SEED [FILE.csv]")
	}
	data, err := load(ctx, args[0])
	steps, badSteps := strconv.Atoi(args[1])
	seed, badSeed := strconv.ParseUint(args[2], 10, 64)
	if err := errors.Join(err, badSteps, badSeed); err != nil {
		return err
	}
	for _, method := range []tatee.Method{tatee.TARNet, tatee.CFR, tatee.TATEE} {
		cfg := tatee.Config{Treatment: datasets.Treatment, Outcome: datasets.Outcome, Method: method, Preset: tatee.Paper}
		cfg.Steps, cfg.Seed, cfg.Threads = steps, seed, 1
		t, err := measure(ctx, data.Table, cfg)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(os.Stdout).Encode(t); err != nil {
			return err
		}
	}
	if len(args) > 3 {
		return data.Table.Save(args[3])
	}
	return nil
}

func load(ctx context.Context, name string) (*datasets.Data, error) {
	switch name {
	case "ihdp":
		return datasets.IHDP(ctx, 7)
	case "hcmnist":
		train, _, err := datasets.HCMNIST(ctx, 1)
		return train, err
	}
	return nil, fmt.Errorf("unknown data %q; use ihdp or hcmnist", name)
}

func measure(ctx context.Context, data *table.Table, cfg tatee.Config) (timing, error) {
	var counts, seconds []float64
	start := time.Now()
	cfg.Progress = func(tatee.Progress) {
		counts, seconds = append(counts, float64(len(counts))), append(seconds, time.Since(start).Seconds())
	}
	if _, err := tatee.Fit(ctx, data, cfg); err != nil {
		return timing{}, err
	}
	_, step := stat.LinearRegression(counts, seconds, nil, false)
	return timing{cfg.Method, 1e3 * step, time.Since(start).Seconds() - step*float64(len(counts))}, nil
}
