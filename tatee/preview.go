package tatee

import (
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/table"
)

// Preview returns what a fit's summary would say of the data: the arms, the rows
// and covariates used, and the notices about them. It fits nothing, so there are
// no steps and no effect. Its error is the one that [Fit] would give for the data.
func (c Config) Preview(data *table.Table) (Summary, error) {
	c.Method = c.method()
	study, err := encode.Prepare(data, c.spec())
	if err != nil {
		return Summary{}, err
	}
	return summarise(c, study, 0), nil
}

// NumericCovariates returns the columns of data that a fit would read as numeric
// covariates. Its error is the one that [Fit] would give for the data.
func (c Config) NumericCovariates(data *table.Table) (names []string, err error) {
	spec := c.spec()
	spec.Scaling = encode.Raw // the quickest
	study, err := encode.Prepare(data, spec)
	if err != nil {
		return nil, err
	}
	for _, covariate := range study.Covariates {
		if covariate.Number != nil {
			names = append(names, covariate.Name)
		}
	}
	return names, nil
}
