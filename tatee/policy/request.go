package policy

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/table"
)

// Request asks for a [Rule].
type Request struct {
	// Config gives the roles of the columns, the design, and the [tatee.Goal], whose Better
	// is needed. Its method, settings and other questions are ignored.
	tatee.Config
	// CostColumns replace Costs where those differ between rows: one column for
	// all the treatments, or one for each in order of label.
	CostColumns []string
	// Budget, unless it is 0, is the most that the rule may spend for a row, on average over
	// all the rows. With no costs each treatment counts 1, so it is the share that may be treated.
	Budget float64
	// Depth is the most questions that the rule asks of a row, from 1 to 3. By default it is 1, unless 2
	// gains a standard error more on held-out rows, and a second question is then kept only where it clearly matters.
	Depth int
	// On names the columns that the rule may use. By default they are the covariates and the CostColumns.
	On []string
}

// check finds what is wrong with a request before any long work.
func (r Request) check(data *table.Table) error {
	switch {
	case r.Dose || r.Instrument != "":
		return errNoArms
	case r.Better == "":
		return errors.New("say whether a higher or a lower outcome is better, since the rule depends on it")
	case r.Depth < 0 || r.Depth > 3:
		return fmt.Errorf("the depth is %d; it must be 1, 2 or 3", r.Depth)
	case !(r.Budget >= 0) || math.IsInf(r.Budget, 0):
		return fmt.Errorf("the budget is %v; it must be positive", r.Budget)
	case len(r.Costs) > 0 && len(r.CostColumns) > 0:
		return errors.New("give the costs as numbers or as columns, not both")
	}
	s, err := tatee.Config{Roles: r.Roles, Goal: r.Goal}.Preview(data)
	if err != nil {
		return err
	}
	if count := len(treatments(s)); len(r.CostColumns) > 1 && len(r.CostColumns) != count {
		return fmt.Errorf("there are %d columns of costs for %d treatments, %q; give one column, or one for each", len(r.CostColumns), count, treatments(s))
	}
	for _, name := range slices.Concat(r.On, r.CostColumns) {
		column, err := data.Column(name)
		if err != nil {
			return err
		}
		if column.Name() == s.Treatment || column.Name() == s.Outcome || column.Name() == s.Plan.Status {
			return fmt.Errorf("a rule cannot depend on %q, which is the treatment or the outcome", column.Name())
		}
	}
	return nil
}

// columns names those that the rule may use.
func (r Request) columns(s tatee.Summary) (names []string) {
	wanted := r.On
	if len(wanted) == 0 {
		// A rule on the clusters themselves could not be tried on other clusters.
		wanted = slices.DeleteFunc(slices.Concat(s.Covariates, r.CostColumns), func(name string) bool { return name == s.Plan.Cluster })
	}
	for _, name := range wanted {
		if !slices.ContainsFunc(names, func(earlier string) bool { return table.Fold(earlier) == table.Fold(name) }) {
			names = append(names, name)
		}
	}
	return names
}

// costsOf returns what each row would cost under treatment k, counted from 0 in order of label.
func (r Request) costsOf(k int, data *table.Table, s *tatee.Scores) ([]float64, error) {
	costs := slices.Repeat([]float64{r.Cost(k)}, len(s.TableRows))
	if len(r.CostColumns) == 0 {
		return costs, nil
	}
	column, _ := data.Column(r.CostColumns[k%len(r.CostColumns)]) // check has found it
	values, err := column.Floats()
	if err != nil {
		return nil, err
	}
	const meaning = "it must give what treating the row would cost, whether or not it was treated"
	forControls := false
	for i, row := range s.TableRows {
		if costs[i] = values[row]; math.IsNaN(costs[i]) || math.IsInf(costs[i], 0) {
			return nil, fmt.Errorf("%s, column %q: the cost is missing or infinite; %s", column.Where(row), column.Name(), meaning)
		}
		forControls = forControls || s.Arm[i] == design.Control && costs[i] != 0
	}
	if !forControls {
		return nil, fmt.Errorf("column %q is 0 for every control row; %s", column.Name(), meaning)
	}
	return costs, nil
}
