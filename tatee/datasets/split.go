package datasets

import (
	"context"
	"math"
	"strconv"
	"strings"
)

// Select returns the given rows, counted from 0, with their truth. Like an index
// into a slice, each must be in range.
func (d *Data) Select(rows []int) *Data {
	return &Data{
		Name: d.Name, Table: d.Table.Select(rows),
		Mu0: pick(d.Mu0, rows), Mu1: pick(d.Mu1, rows), Y0: pick(d.Y0, rows), Y1: pick(d.Y1, rows),
		Tau: pick(d.Tau, rows), Propensity: pick(d.Propensity, rows), Randomised: pick(d.Randomised, rows),
	}
}

// Split divides the rows at random, keeping their order. The test set gets
// testShare of them, to the nearest row; a share outside [0, 1] acts as the
// nearer end. The split depends only on the seed and the number of rows.
func (d *Data) Split(testShare float64, seed uint64) (train, test *Data) {
	n, size := d.Table.Rows(), 0
	if testShare > 0 {
		size = int(math.Round(min(testShare, 1) * float64(n)))
	}
	return d.Holdout(sample(newRand(seed, splitStream), n, size))
}

// Holdout returns the given rows as the test set, as [Data.Select] does, and
// the others, in order, as the training set.
func (d *Data) Holdout(testRows []int) (train, test *Data) {
	held := make([]bool, d.Table.Rows())
	for _, row := range testRows {
		held[row] = true
	}
	return d.filter(func(row int) bool { return !held[row] }), d.Select(testRows)
}

// Experiment returns the rows that are marked Randomised, which may be none.
func (d *Data) Experiment() *Data {
	return d.filter(func(row int) bool { return d.Randomised != nil && d.Randomised[row] })
}

// filter returns the rows to keep. It asks about each once, in order.
func (d *Data) filter(keep func(row int) bool) *Data {
	var rows []int
	for row := range d.Table.Rows() {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return d.Select(rows)
}

func pick[T any](values []T, rows []int) []T {
	if values == nil {
		return nil
	}
	picked := make([]T, len(rows))
	for i, row := range rows {
		picked[i] = values[row]
	}
	return picked
}

// listedRows returns the numbers on one line, counted from 1, of a list of standard splits.
func listedRows(list string, line int) (rows []int, _ error) {
	for _, field := range strings.Fields(strings.Split(list, "\n")[line-1]) {
		row, err := strconv.Atoi(field)
		if err != nil {
			return nil, err
		}
		rows = append(rows, row)
	}
	return rows, nil
}

// standardSplit loads a benchmark and holds out the test rows of a numbered split.
func standardSplit(ctx context.Context, number int,
	testRows func(context.Context, int) ([]int, error), load func(context.Context, int) (*Data, error),
) (train, test *Data, err error) {
	rows, err := testRows(ctx, number)
	if err != nil {
		return nil, nil, err
	}
	d, err := load(ctx, number)
	if err != nil {
		return nil, nil, err
	}
	train, test = d.Holdout(rows)
	return train, test, nil
}
