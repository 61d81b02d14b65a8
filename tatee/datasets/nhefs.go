package datasets

import (
	"context"
	"math"
)

const nhefsFile = "nhefs/NHEFS.csv"

// NHEFS returns the 1,566 smokers of Hernán and Robins's study whose outcome is
// known. Treatment is quitting, and the outcome is the weight in kg gained from
// 1971 to 1982. The covariates are the nine customary confounders, of which
// education, exercise and active are labels. There is no ground truth.
//
// The data may be used only for health statistical reporting and analysis; see
// docs/data.md.
func NHEFS(ctx context.Context) (*Data, error) {
	s, err := open(ctx, nhefsFile)
	if err != nil {
		return nil, err
	}
	const outcome = "wt82_71"
	y := s.floats(outcome)
	names := []string{"sex", "race", "age", "education", "smokeintensity", "smokeyrs", "exercise", "active", "wt71"}
	d, err := s.observe(&Data{Name: "nhefs"}, "qsmk", outcome, s.covariates(names, "education", "exercise", "active"))
	if err != nil {
		return nil, err
	}
	return d.filter(func(i int) bool { return !math.IsNaN(y[i]) }), nil
}

// NHEFSFile returns the path of a checked copy of the CSV file behind [NHEFS].
// It has 1,629 rows and 64 columns, many of them measured after treatment.
func NHEFSFile(ctx context.Context) (string, error) { return fetch(ctx, nhefsFile) }
