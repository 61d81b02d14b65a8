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
	if realisation < 1 || realisation > IHDPRealisations {
		return nil, fmt.Errorf("IHDP has realisations 1 to %d, not %d", IHDPRealisations, realisation)
	}
	path, err := fetch(ctx, fmt.Sprintf("ihdp/ihdp_npci_%d.csv.gz", realisation))
	if err != nil {
		return nil, err
	}
	values, width, err := table.ReadMatrix(path)
	if err != nil {
		return nil, err
	}
	columns := make([][]float64, width)
	for j := range columns {
		columns[j] = make([]float64, len(values)/width)
		for i := range columns[j] {
			columns[j][i] = values[i*width+j]
		}
	}
	// The file's columns are t, y, the counterfactual y, mu0, mu1 and the covariates.
	observed, err := newTable(columns[0], columns[1], columns[5:])
	if err != nil {
		return nil, err
	}
	return &Data{Name: fmt.Sprintf("ihdp-%d", realisation), Table: observed, Mu0: columns[3], Mu1: columns[4]}, nil
}
