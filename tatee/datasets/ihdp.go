package datasets

import (
	"context"
	_ "embed" // For the list of test rows.
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// IHDPRealisations is the number of realisations that [IHDP] knows.
const IHDPRealisations = 80

// ihdpFiles is the number that are published as files of their own.
const ihdpFiles = 50

//go:embed ihdp_test_rows.txt
var ihdpTestRows string

// IHDP returns one realisation, counted from 1, of Hill's benchmark: 747
// children of the Infant Health and Development Program, 139 of them treated,
// with real covariates x1 to x25 and a simulated outcome. x1 to x6 are
// standardised and the rest are binary; as at the source, x14 is coded 1 and 2.
func IHDP(ctx context.Context, realisation int) (*Data, error) {
	if err := checkRealisation(realisation); err != nil {
		return nil, err
	}
	rows, err := readIHDP(ctx, realisation)
	if errors.Is(err, ErrUnavailable) && realisation > ihdpFiles {
		rows, err = readIHDP100(ctx, realisation)
	}
	if err != nil {
		return nil, err
	}
	columns := newColumns(len(rows[0]), len(rows))
	for i, row := range rows {
		for j, v := range row {
			columns[j][i] = v
		}
	}
	t, y, other := columns[0], columns[1], columns[2]
	d := &Data{
		Name: fmt.Sprintf("ihdp-%d", realisation),
		Mu0:  columns[3], Mu1: columns[4], Y0: choose(t, y, other), Y1: choose(t, other, y),
	}
	return d.withTable(t, y, numbered(columns[ihdpOutcomes:]))
}

// ihdpOutcomes is the number of values before a row's covariates: t, y, the counterfactual y, mu0 and mu1.
const ihdpOutcomes = 5

// readIHDP returns the rows of a realisation's own file.
func readIHDP(ctx context.Context, realisation int) ([][]float64, error) {
	path, err := fetch(ctx, fmt.Sprintf("ihdp/ihdp_npci_%d.csv.gz", realisation))
	if err != nil {
		return nil, err
	}
	values, width, err := table.ReadMatrix(path)
	if err != nil {
		return nil, err
	}
	return slices.Collect(slices.Chunk(values, width)), nil
}

// IHDPTestRows returns the 75 test rows of a realisation in Johansson's standard
// split, for [Data.Holdout].
func IHDPTestRows(_ context.Context, realisation int) ([]int, error) {
	if err := checkRealisation(realisation); err != nil {
		return nil, err
	}
	return listedRows(ihdpTestRows, realisation)
}

// IHDPSplit returns a realisation divided by [IHDPTestRows] into 672 training
// rows and 75 test rows.
func IHDPSplit(ctx context.Context, realisation int) (train, test *Data, err error) {
	return standardSplit(ctx, realisation, IHDPTestRows, IHDP)
}

func checkRealisation(realisation int) error {
	return checkNumber("IHDP", "realisations", realisation, IHDPRealisations)
}
