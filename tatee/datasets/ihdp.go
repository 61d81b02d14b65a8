package datasets

import (
	"context"
	"fmt"

	"github.com/tatee-go/tatee/tatee/table"
)

// IHDPRealisations is the number of realisations that [IHDP] knows. The first
// 50 can be downloaded; the others must be in TATEE_DATA or the cache.
const IHDPRealisations = 80

// IHDP returns one realisation, counted from 1, of Hill's benchmark: 747
// children of the Infant Health and Development Program, 139 of them treated,
// with real covariates x1 to x25 and a simulated outcome. x1 to x6 are
// standardised and the rest are binary; as at the source, x14 is coded 1 and 2.
func IHDP(ctx context.Context, realisation int) (*Data, error) {
	if err := checkRealisation(realisation); err != nil {
		return nil, err
	}
	path, err := fetch(ctx, fmt.Sprintf("ihdp/ihdp_npci_%d.csv.gz", realisation))
	if err != nil {
		return nil, err
	}
	values, width, err := table.ReadMatrix(path)
	if err != nil {
		return nil, err
	}
	columns := newColumns(width, len(values)/width)
	for k, v := range values {
		columns[k%width][k/width] = v
	}
	// The file's columns are t, y, the counterfactual y, mu0, mu1 and the covariates.
	t, y, other := columns[0], columns[1], columns[2]
	d := &Data{
		Name: fmt.Sprintf("ihdp-%d", realisation),
		Mu0:  columns[3], Mu1: columns[4], Y0: choose(t, y, other), Y1: choose(t, other, y),
	}
	return d.withTable(t, y, numbered(columns[5:]))
}

// IHDPTestRows returns the 75 test rows of a realisation in Johansson's standard
// split, for [Data.Holdout]. Their list has no download URL, so it must be in
// TATEE_DATA or the cache.
func IHDPTestRows(ctx context.Context, realisation int) ([]int, error) {
	if err := checkRealisation(realisation); err != nil {
		return nil, err
	}
	return readTestRows(ctx, "ihdp/test_rows.csv", "realisation", realisation)
}

// IHDPSplit returns a realisation divided by [IHDPTestRows] into 672 training
// rows and 75 test rows.
func IHDPSplit(ctx context.Context, realisation int) (train, test *Data, err error) {
	return standardSplit(ctx, realisation, IHDPTestRows, IHDP)
}

func checkRealisation(realisation int) error {
	return checkNumber("IHDP", "realisations", realisation, IHDPRealisations)
}
