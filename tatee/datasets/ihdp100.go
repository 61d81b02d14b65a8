package datasets

import (
	"context"
	"fmt"
	"slices"

	"codeberg.org/sbinet/npyio/npz"
	"gonum.org/v1/gonum/floats"
)

// readIHDP100 returns a realisation's rows from Johansson's two archives, as [readIHDP] would.
// They are shuffled there. Every realisation has the covariates of the first, by which each row finds its place.
func readIHDP100(ctx context.Context, realisation int) ([][]float64, error) {
	var shuffled [][]float64
	for _, part := range []string{"train", "test"} {
		path, err := fetch(ctx, "ihdp/ihdp_npci_1-100."+part+".npz")
		if err != nil {
			return nil, err
		}
		rows, err := readArchive(path, realisation)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		shuffled = append(shuffled, rows...)
	}
	rows, err := readIHDP(ctx, 1)
	for i, first := range rows {
		place := slices.IndexFunc(shuffled, func(row []float64) bool { return floats.EqualApprox(row[ihdpOutcomes:], first[ihdpOutcomes:], 1e-6) })
		if place < 0 {
			return nil, fmt.Errorf("IHDP-100's realisation %d lacks the covariates of row %d", realisation, i+1)
		}
		rows[i] = shuffled[place]
	}
	return rows, err
}

// readArchive takes a realisation from arrays whose first axis is the row, and whose last is the realisation.
func readArchive(path string, realisation int) (rows [][]float64, _ error) {
	archive, err := npz.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	for _, name := range []string{"t.npy", "yf.npy", "ycf.npy", "mu0.npy", "mu1.npy", "x.npy"} {
		var values []float64
		if err := archive.Read(name, &values); err != nil {
			return nil, err
		}
		array := archive.Header(name).Descr
		count, realisations := array.Shape[0], array.Shape[len(array.Shape)-1]
		width := len(values) / count / realisations
		rows = append(rows, make([][]float64, count-len(rows))...)
		for i := range rows {
			for j := range width {
				at := (i*width+j)*realisations + realisation - 1
				if array.Fortran {
					at = ((realisation-1)*width+j)*count + i
				}
				rows[i] = append(rows[i], values[at])
			}
		}
	}
	return rows, nil
}
