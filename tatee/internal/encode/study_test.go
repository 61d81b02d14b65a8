package encode

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee/table"
)

func TestTooManyInputsAreRefused(t *testing.T) {
	for _, c := range []struct {
		rows, columns int
		want          string
	}{
		{300, 101, "10100 inputs, more than the limit of 10000"},
		{400_001, 100, "400001 rows of 10000 inputs"},
	} {
		arms, codes, outcomes := make([]float64, c.rows), make([]float64, c.rows), make([]float64, c.rows)
		for i := range codes {
			arms[i], codes[i], outcomes[i] = float64(i/MaxLevels%2), float64(i%MaxLevels), float64(i%7)
		}
		columns, spec := []table.Column{table.Numbers("t", arms), table.Numbers("y", outcomes)}, Roles{Treatment: "t", Outcome: "y"}
		for j := range c.columns {
			spec.Categorical = append(spec.Categorical, fmt.Sprint("x", j))
			columns = append(columns, table.Numbers(spec.Categorical[j], codes))
		}
		data, err := table.New(columns...)
		if err != nil {
			t.Fatal(err)
		}
		if _, err := Prepare(data, spec, Robust); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got error %v, want one with %q", err, c.want)
		}
	}
}
