package experiments

import (
	"context"
	"math"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
)

// Diamonds holds TATEE's gain over CFR in each noise cell of each data set.
type Diamonds struct {
	Stamp Stamp
	// Robustness is true if the gain is in ρ, and false if it is the share of CFR's error that TATEE saves.
	Robustness bool
	Cells      []datasets.Noise
	// Gains has a row for each of Errors.Data, and a column for each cell. Each is a median over paired trials.
	Gains  [][]tatee.Estimate
	Errors Errors

	grid grid
}

// Figure5 returns TATEE's ρ less CFR's.
func (s *Study) Figure5(ctx context.Context) (*Diamonds, error) { return s.diamonds(ctx, true) }

// Figure8 returns 1 - (TATEE's error) / (CFR's error), under noise.
func (s *Study) Figure8(ctx context.Context) (*Diamonds, error) { return s.diamonds(ctx, false) }

func (s *Study) diamonds(ctx context.Context, robustness bool) (*Diamonds, error) {
	g, err := s.grid(ctx, s.trials, s.cells(), CFR, TATEE)
	if err != nil {
		return nil, err
	}
	d := &Diamonds{Stamp: g.stamp, Robustness: robustness, Cells: g.cells, Errors: g.absolute(TATEE, CFR), grid: g}
	for _, b := range benchmarks {
		d.Gains = append(d.Gains, each(g.cells, func(cell datasets.Noise) tatee.Estimate { return medianOf(d.gains(b, cell)) }))
	}
	return d, nil
}

// Quantity names the gain.
func (d *Diamonds) Quantity() string {
	if d.Robustness {
		return "ρ of TATEE − ρ of CFR"
	}
	return "1 − error of TATEE / error of CFR"
}

// gains returns the gain in each trial of a cell.
func (d *Diamonds) gains(b benchmark, cell datasets.Noise) []float64 {
	return d.gainsFrom(func(cell datasets.Noise, m Method) []float64 { return d.grid.errors(b, cell, m) }, cell)
}

func (d *Diamonds) gainsFrom(errors func(datasets.Noise, Method) []float64, cell datasets.Noise) []float64 {
	if !d.Robustness {
		return pairs(errors(cell, TATEE), errors(cell, CFR), saving)
	}
	rhos := func(m Method) []float64 { return pairs(errors(cell, m), errors(clean, m), saving) }
	return pairs(rhos(TATEE), rhos(CFR), minus)
}

// gainOfMeans is the gain as the paper has it, from errors that are first averaged over trials.
func (d *Diamonds) gainOfMeans(b benchmark, cell datasets.Noise) float64 {
	return d.gainsFrom(func(cell datasets.Noise, m Method) []float64 { return []float64{mean(d.grid.errors(b, cell, m))} }, cell)[0]
}

func (d *Diamonds) pooled(b benchmark, cells []datasets.Noise) byTrial {
	return d.grid.over(cells, func(cell datasets.Noise) []float64 { return d.gains(b, cell) })
}

// published returns the paper's largest gain on each data set.
func (d *Diamonds) published() []float64 {
	if d.Robustness {
		return []float64{0.12, 0.003, 0.51, 0.686}
	}
	return []float64{0.069, 0.0137, 0.451, 0.423}
}

// Table returns a row for each data set.
func (d *Diamonds) Table() Table {
	t := Table{
		Title: d.Quantity(), Stamp: d.Stamp,
		Note:   "The largest gain is among the cells with α > 1, and is high by chance alone when trials are few. Errors are median root PEHE under noise. " + jobsNote,
		Header: []string{"data", "median gain", "cells that TATEE wins", "largest gain of medians", "largest gain of means", "error of TATEE", "error of CFR", "best constant"},
	}
	for k, b := range benchmarks {
		var wins float64
		ofMedians, ofMeans := math.Inf(-1), math.Inf(-1)
		for c, cell := range d.Cells {
			if wins += indicator(d.Gains[k][c].Value > 0); cell.Alpha > 1 {
				ofMedians, ofMeans = max(ofMedians, d.Gains[k][c].Value), max(ofMeans, d.gainOfMeans(b, cell))
			}
		}
		t.add(text(b.name), estimate(d.pooled(b, d.Cells).estimate(median)), number(wins), number(ofMedians), number(ofMeans).beside(d.published()[k]),
			number(d.Errors.Median[0][k]), number(d.Errors.Median[1][k]), number(d.Errors.Median[2][k]))
	}
	return t
}

// CellTable returns a row for each data set and, within that, for each cell.
func (d *Diamonds) CellTable() Table {
	t := Table{
		Title: d.Quantity() + ", in each cell", Stamp: d.Stamp,
		Note:   "All but the gain of means are medians over trials. Errors are root PEHE under the cell's noise. The paper gives no number for a cell.",
		Header: []string{"data", "α", "β", "gain", "gain of means", "ρ of TATEE", "ρ of CFR", "error of TATEE", "error of CFR", "best constant"},
	}
	for k, b := range benchmarks {
		for c, cell := range d.Cells {
			t.add(text(b.name), number(cell.Alpha), number(cell.Beta), estimate(d.Gains[k][c]), number(d.gainOfMeans(b, cell)),
				number(median(d.grid.rhos(b, cell, TATEE))), number(median(d.grid.rhos(b, cell, CFR))),
				number(median(d.grid.errors(b, cell, TATEE))), number(median(d.grid.errors(b, cell, CFR))), number(median(d.grid.errors(b, cell, Constant))))
		}
	}
	return t
}
