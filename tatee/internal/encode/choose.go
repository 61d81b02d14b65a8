package encode

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// columnsNamed returns the set of the names, in the table's own spelling.
func columnsNamed(data *table.Table, role string, names []string) (map[string]bool, error) {
	found := make(map[string]bool, len(names))
	for _, name := range names {
		column, err := data.Column(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", role, err)
		}
		found[column.Name()] = true
	}
	return found, nil
}

// learnCovariates chooses the covariates, and learns their encoding.
func (s *Study) learnCovariates(data *table.Table, roles Roles, scaling Scaling) error {
	if len(roles.Covariates) > 0 && len(roles.Exclude) > 0 {
		return errors.New("name either the covariates or the columns to exclude, not both")
	}
	named, err1 := columnsNamed(data, "covariates", roles.Covariates)
	excluded, err2 := columnsNamed(data, "columns to exclude", roles.Exclude)
	categorical, err3 := columnsNamed(data, "categorical columns", roles.Categorical)
	if err := errors.Join(err1, err2, err3); err != nil {
		return err
	}
	// The stratum must be adjusted for, unless the chances within it are known.
	adjustsForStrata := s.Plan.Strata != "" && !s.Plan.Known
	strataAreInputs := s.strata.areLarge() && s.Plan.Strata != s.Plan.Cluster
	for _, column := range data.Columns() {
		name := column.Name()
		asked, wanted := named[name], len(named) == 0 && !excluded[name]
		switch name {
		case s.Schema.Arms.Column, s.Schema.Outcome.Column:
			if asked {
				return fmt.Errorf("column %q is the treatment or the outcome, so it cannot be a covariate too", name)
			}
			continue
		case s.Plan.Strata:
			if adjustsForStrata {
				continue
			}
			wanted, categorical[name] = wanted && strataAreInputs, true
		case s.Plan.Cluster, s.Plan.Weights, nameOf(s.columns.propensity):
			wanted = false
		}
		if !asked && !wanted {
			continue
		}
		learn := s.learnNumeric
		if column.Kind() == table.Text || categorical[name] {
			learn = s.learnCategorical
		}
		if err := learn(column, asked, scaling); err != nil {
			return err
		}
	}
	if !adjustsForStrata {
		return nil
	}
	if len(s.Schema.Covariates) > 0 {
		if err := s.encodeRows(data); err != nil {
			return err
		}
	}
	s.keep(Covariate{s.Plan.Strata, s.strata.mundlak(s.Design.Sample, s.Design.X, strataAreInputs)}, 0)
	return nil
}

func (s *Study) leaveOut(column table.Column, why string) {
	s.notef("Column %q is left out: %s.", column.Name(), why)
}

func (s *Study) keep(c Covariate, missing int) {
	s.Schema.Covariates = append(s.Schema.Covariates, c)
	if missing > 0 {
		s.MissingCells += missing
		s.notef("Column %q is missing in %d of %d rows; they are kept, and marked as missing.", c.Name, missing, len(s.TableRows))
	}
}

func (s *Study) learnNumeric(column table.Column, asked bool, scaling Scaling) error {
	all, err := numbers(column)
	if err != nil {
		return err
	}
	values := present(all, s.TableRows)
	missing := len(s.TableRows) - len(values)
	switch {
	case len(values) == 0:
		s.leaveOut(column, "it is empty")
	case missing == 0 && !slices.ContainsFunc(values, func(v float64) bool { return v != values[0] }):
		s.leaveOut(column, "it is the same in every row")
	case !asked && isSerial(column.Name(), values, len(all)):
		s.leaveOut(column, "it looks like a row number or identifier. To use it, name it among the covariates")
	default:
		s.keep(Covariate{column.Name(), learnNumber(values, missing > 0, scaling)}, missing)
	}
	return nil
}

func (s *Study) learnCategorical(column table.Column, asked bool, _ Scaling) error {
	codes, labels := column.Levels()
	counts, missing, levels := make([]int, len(labels)), 0, 0
	for _, i := range s.TableRows {
		if codes[i] < 0 {
			missing++
		} else if counts[codes[i]]++; counts[codes[i]] == 1 {
			levels++
		}
	}
	cells := len(s.TableRows) - missing
	identifies := levels > 20 && 2*levels > cells || levels == len(s.TableRows)
	switch why := fmt.Sprintf("with %d labels in %d rows, it looks like an identifier", levels, cells); {
	case levels == 0:
		s.leaveOut(column, "it is empty")
	case levels == 1 && missing == 0:
		s.leaveOut(column, "it is the same in every row")
	case identifies && asked:
		return fmt.Errorf("column %q cannot be a covariate: %s", column.Name(), why)
	case identifies:
		s.leaveOut(column, why)
	default:
		s.keep(Covariate{column.Name(), learnCategory(labels, counts, missing)}, missing)
		if levels > MaxLevels {
			s.notef("Column %q has %d levels; all but the commonest %d count as one.", column.Name(), levels, MaxLevels-1)
		}
	}
	return nil
}

var identifierName = regexp.MustCompile(`(?i:(^|[^a-z])(id|uid|seqn|rowid|rownum|identifier)$|^(index|row|key|serial|unnamed: \d+)$)|[a-z]I[Dd]$`)

// isSerial reports whether values are distinct whole numbers that either have
// the name of an identifier or all but fill their range. A quantity that filled
// its range so evenly would have repeats.
func isSerial(name string, values []float64, tableRows int) bool {
	if slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		return false
	}
	dense := len(values) >= 30 && slices.Max(values)-slices.Min(values) < 2*float64(tableRows)
	if !dense && !identifierName.MatchString(name) {
		return false
	}
	sample := sortedSample(values)
	return len(slices.Compact(sample)) == len(sample)
}
