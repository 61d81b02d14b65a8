package datasets

import (
	"fmt"
	"math"
	"strconv"

	"github.com/tatee-go/tatee/tatee/table"
)

// A file that a simulator writes is checked by value, since its last digits differ between machines.

// fingerprintOf returns Σ v(k) cos k over a table's cells, which are counted from 0, column after column.
func fingerprintOf(t *table.Table) (sum float64, _ error) {
	for j, column := range t.Columns() {
		values, err := column.Floats()
		if err != nil {
			return 0, err
		}
		for i, v := range values {
			sum += v * math.Cos(float64(j*len(values)+i))
		}
	}
	return sum, nil
}

func (e entry) verifyValues(path string) error {
	// Rounding moves a fingerprint far less than this, and another draw moves it by about 100.
	const tolerance = 1e-4
	want, err := strconv.ParseFloat(e.fingerprint, 64)
	if err != nil {
		return err
	}
	t, err := table.Read(path)
	if err != nil {
		return err
	}
	if got, err := fingerprintOf(t); err != nil || !(math.Abs(got-want) <= tolerance) {
		return fmt.Errorf("%s has other values than the benchmark; remove it, and write it again with %s", path, simulatorScript)
	}
	return nil
}

// simulatorScript writes the files that have fingerprints.
const simulatorScript = "scripts/acic2016.R"
