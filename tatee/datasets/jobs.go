package datasets

import (
	"context"
	_ "embed" // For the list of test rows.
)

//go:embed jobs_test_rows.txt
var jobsTestRows string

// JobsSplits is the number of standard splits of [Jobs].
const JobsSplits = 10

// Jobs returns the benchmark of Shalit, Johansson and Sontag: the 722 people of
// LaLonde's experiment in job training, who are marked Randomised, and 2,490
// controls from a survey, with covariates x1 to x17. The outcome is 1 for those
// with earnings in 1978. There is no true effect for a row: score a model on
// [Data.Experiment] by policy risk and the error in the ATT.
func Jobs(ctx context.Context) (*Data, error) {
	s, err := open(ctx, "jobs/jobs.csv.gz")
	if err != nil {
		return nil, err
	}
	d := &Data{Name: "jobs", Randomised: make([]bool, s.Rows())}
	for i, e := range s.floats("e") {
		d.Randomised[i] = e == 1
	}
	return s.observe(d, "t", "y", s.Columns()[:17])
}

// JobsTestRows returns the 642 test rows of a standard split, counted from 1,
// for [Data.Holdout].
func JobsTestRows(_ context.Context, split int) ([]int, error) {
	if err := checkNumber("Jobs", "splits", split, JobsSplits); err != nil {
		return nil, err
	}
	return listedRows(jobsTestRows, split)
}

// JobsSplit returns [Jobs] divided by [JobsTestRows] into 2,570 training rows
// and 642 test rows.
func JobsSplit(ctx context.Context, split int) (train, test *Data, err error) {
	return standardSplit(ctx, split, JobsTestRows, func(ctx context.Context, _ int) (*Data, error) { return Jobs(ctx) })
}
