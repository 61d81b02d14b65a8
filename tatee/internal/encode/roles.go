package encode

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/tatee-go/tatee/tatee/table"
)

// Roles say what each column of a table is for, and how the study was designed.
// A search's store holds them under these names.
type Roles struct {
	// Treatment and Outcome name those columns.
	Treatment, Outcome string `json:",omitzero"`
	// Covariates names the columns to learn from. By default they are all that have
	// no other role, less those in Exclude and any that is constant or an identifier.
	Covariates, Exclude []string `json:",omitzero"`
	// Categorical names numeric columns whose numbers are codes.
	Categorical []string `json:",omitzero"`
	// Treated and Control are the labels of arms. Control is needed if it is not
	// evident. With Treated, the rows of any third arm are left out.
	Treated, Control string `json:",omitzero"`
	// Event is the label that counts as 1 in an outcome of two labels. It is
	// not needed for yes and no, or true and false.
	Event string `json:",omitzero"`

	// Dose says that the treatment is an amount, such as a price. The effect is then the slope for one unit of it.
	Dose bool `json:",omitzero"`
	// Instrument names a column of two values, such as what was assigned, that moves the outcome only through the
	// treatment. The effect is then that on compliers, and any known chances and strata are the instrument's.
	Instrument string `json:",omitzero"`
	// Status names the column that is 1, or has the label Event, where the outcome is the time of an event, and
	// 0 where that time is censored. The effect is then on the mean time up to the Horizon.
	Status  string  `json:",omitzero"`
	Horizon float64 `json:",omitzero"`

	// Cluster names a column whose equal values mark rows that are not independent,
	// such as the pupils of a school or the years of a person.
	Cluster string `json:",omitzero"`
	// Weights names a column that says how much of the population each row stands for.
	Weights string `json:",omitzero"`
	// KnownPropensity is the known chance of treatment, with two arms: a column, or a number such as "0.5".
	KnownPropensity string `json:",omitzero"`
	// Randomised says that the chances are the arms' shares, within each stratum if there are any.
	Randomised bool `json:",omitzero"`
	// Strata names a column within whose levels the arms are compared.
	Strata string `json:",omitzero"`
}

// roleColumns are the columns that have a role other than covariate. One that is not named is nil.
type roleColumns struct {
	treatment, outcome, cluster, weights, propensity, strata, status *table.Column
	// amount is the treatment, if that is a dose or has an instrument. The field treatment is the column of the arms, so it is then any instrument.
	amount *table.Column
	// chance is the propensity, if that is given as a number.
	chance float64
}

// find returns the columns that the roles name.
func (r Roles) find(data *table.Table) (c roleColumns, err error) {
	if r.Treatment == "" || r.Outcome == "" {
		return c, errors.New("name both the treatment column and the outcome column")
	}
	if err := r.checkKind(); err != nil {
		return c, err
	}
	if _, notColumn := data.Column(r.KnownPropensity); notColumn != nil {
		if chance, notNumber := strconv.ParseFloat(r.KnownPropensity, 64); notNumber == nil {
			if !isChance(chance) {
				return c, fmt.Errorf("the propensity is %s; %s", r.KnownPropensity, chanceRule)
			}
			c.chance, r.KnownPropensity = chance, ""
		}
	}
	var instrument *table.Column
	roleOf := map[string]string{}
	for _, role := range []struct {
		name, column string
		dst          **table.Column
	}{
		{"treatment", r.Treatment, &c.treatment}, {"outcome", r.Outcome, &c.outcome},
		{"instrument", r.Instrument, &instrument}, {"status", r.Status, &c.status},
		{"weights", r.Weights, &c.weights}, {"propensity", r.KnownPropensity, &c.propensity},
		{"cluster", r.Cluster, &c.cluster}, {"strata", r.Strata, &c.strata},
	} {
		if role.column == "" {
			continue
		}
		column, err := data.Column(role.column)
		if err != nil {
			return c, fmt.Errorf("%s: %w", role.name, err)
		}
		// Pupils may be randomised within schools, and clustered by school too.
		if other := roleOf[column.Name()]; other != "" && other != "cluster" {
			return c, fmt.Errorf("column %q cannot be both the %s and the %s", column.Name(), other, role.name)
		}
		*role.dst, roleOf[column.Name()] = &column, role.name
	}
	if r.Dose || instrument != nil {
		c.amount, c.treatment = c.treatment, cmp.Or(instrument, c.treatment)
	}
	return c, nil
}

// has reports whether a column is the treatment, the outcome, or the instrument or status that goes with one.
func (c roleColumns) has(name string) bool {
	return slices.Contains([]string{nameOf(c.treatment), nameOf(c.outcome), nameOf(c.amount), nameOf(c.status)}, name)
}

// nameOf returns a column's name, or "" if there is no column.
func nameOf(column *table.Column) string {
	if column == nil {
		return ""
	}
	return column.Name()
}

// cellError says what is wrong with a cell.
func cellError(column *table.Column, row int, format string, args ...any) error {
	return fmt.Errorf("%s, column %q: %s", column.Where(row), column.Name(), fmt.Sprintf(format, args...))
}
