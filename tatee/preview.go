package tatee

import (
	"github.com/tatee-go/tatee/tatee/table"
)

// Preview returns what a fit's summary would say of the data: the arms, the rows
// and covariates used, and the notices about them. It fits nothing, so there are
// no steps and no effect. Its error is the one that [Fit] would give for the data.
func (c Config) Preview(data *table.Table) (Summary, error) {
	c.Method = c.method()
	study, err := c.study(data)
	if err != nil {
		return Summary{}, err
	}
	return summarise(c, study, 0), nil
}
