package encode

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// discovery looks through a table for a design that the user did not name.
// What it finds is taken as if it had been named, and a notice says so.
type discovery struct {
	*Study
	// arms and y have an entry for each row of the table.
	arms []int
	y    []float64
	// screen is a sample of the rows used.
	screen   []int
	suspects []suspect
}

// suspect is a column with no role, and its groups in the screening sample.
type suspect struct {
	cells
	screened grouping
	// covariate says that the user has not left it out.
	covariate bool
}

// discover refuses copies of the outcome or the treatment, and finds clusters and confounders of many levels.
func (s *Study) discover(data *table.Table, roles Roles, arms []int, y []float64) error {
	d := discovery{Study: s, arms: arms, y: y, screen: screeningRows(s.TableRows)}
	taken := []string{nameOf(s.columns.weights), nameOf(s.columns.propensity), nameOf(s.columns.strata)}
	for _, column := range data.Columns() {
		if name := column.Name(); !slices.Contains(taken, name) && !s.columns.has(name) {
			c := cellsOf(column, s.choice.categorical[name])
			d.suspects = append(d.suspects, suspect{c, groupBy(c.values, d.screen), s.choice.allows(name)})
		}
	}
	for _, c := range d.suspects {
		if c.covariate && c.Name() != nameOf(s.columns.cluster) {
			if err := d.refuseCopy(c); err != nil {
				return err
			}
		}
	}
	if s.columns.cluster == nil {
		d.findClusters()
	}
	if roles.Randomised || s.propensityIsGiven() {
		return nil // nothing confounds
	}
	return d.findStrata()
}
