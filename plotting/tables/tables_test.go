package tables

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments"
)

func written(t *testing.T, write func(io.Writer, experiments.Table) error) string {
	var b strings.Builder
	if err := write(&b, experiments.Table{
		Title: "ρ & 5%", Stamp: experiments.Stamp{Profile: experiments.Quick, Trials: "2 trials"}, Header: []string{"method", "error"},
		Rows: [][]experiments.Cell{
			{{Text: "a_b"}, {Ours: &tatee.Estimate{Value: 0.123456, Lower: -1, Upper: 2500.5, HasInterval: true}, Paper: new(0.5)}},
			{{Text: "c"}, {Ours: &tatee.Estimate{Value: math.Inf(1)}}},
		},
	}); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestCSVHasAColumnForEachNumber(t *testing.T) {
	const want = `method,error,"error, lower","error, upper","error, paper",run
a_b,0.123456,-1,2500.5,0.5,Profile quick: 2 trials.
c,Inf,,,,Profile quick: 2 trials.
`
	if got := written(t, WriteCSV); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestLaTeXEscapesText(t *testing.T) {
	got := written(t, WriteLaTeX)
	for _, want := range []string{`\caption{$\rho$ \& 5\%.`, `\label{tab:5}`, "a\\_b & 0.123 \\\\\n & {[}$-$1, 2500] \\\\\n & paper: 0.5", "Profile quick: 2 trials."} {
		if !strings.Contains(got, want) {
			t.Errorf("%s is not in\n%s", want, got)
		}
	}
}
