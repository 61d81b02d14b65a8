package datasets

import (
	"context"
	"fmt"
)

// The numbers of outcome files for the covariates of ACIC 2016.
const (
	ACIC2016Settings       = 77 // For [ACIC2016].
	ACIC2016CausallibFiles = 10 // For [ACIC2016Causallib].
)

// ACIC2016 returns one replicate of a setting, counted from 1, of the ACIC 2016
// competition: 4,802 rows of real covariates x_1 to x_58, of which x_2, x_21 and
// x_24 are labels, with a simulated treatment and outcome. The outcome files
// cannot be downloaded. scripts/acic2016.R writes them.
func ACIC2016(ctx context.Context, setting int) (*Data, error) {
	if err := checkNumber("ACIC 2016", "settings", setting, ACIC2016Settings); err != nil {
		return nil, err
	}
	outcomes, err := open(ctx, fmt.Sprintf("acic2016/settings/setting%02d_rep*.csv.gz", setting))
	if err != nil {
		return nil, err
	}
	d := &Data{Name: fmt.Sprintf("acic2016-%d", setting), Propensity: outcomes.floats("e")}
	return joinACIC2016(ctx, d, outcomes)
}

// ACIC2016Causallib returns one of the outcome files, counted from 1, that
// causallib publishes. They are other replicates of the first ten settings of
// [ACIC2016]. They can be downloaded, but have no Propensity.
func ACIC2016Causallib(ctx context.Context, file int) (*Data, error) {
	if err := checkNumber("causallib's ACIC 2016", "files", file, ACIC2016CausallibFiles); err != nil {
		return nil, err
	}
	outcomes, err := open(ctx, fmt.Sprintf("acic2016/causallib/zymu_%d.csv.gz", file))
	if err != nil {
		return nil, err
	}
	return joinACIC2016(ctx, &Data{Name: fmt.Sprintf("acic2016-causallib-%d", file)}, outcomes)
}

// joinACIC2016 completes d from an outcome file and the covariates that all of them share.
func joinACIC2016(ctx context.Context, d *Data, outcomes *source) (*Data, error) {
	x, err := open(ctx, "acic2016/x.csv.gz")
	if err != nil {
		return nil, err
	}
	t := outcomes.floats("z")
	d.Y0, d.Y1 = outcomes.floats("y0"), outcomes.floats("y1")
	d.Mu0, d.Mu1 = outcomes.floats("mu0"), outcomes.floats("mu1")
	if outcomes.err != nil {
		return nil, outcomes.err
	}
	return d.withTable(t, choose(t, d.Y0, d.Y1), x.Columns())
}
