package encode

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/matrix"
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

// columnChoice is the columns that the user has named, excluded, or marked as categorical.
type columnChoice struct{ named, excluded, categorical map[string]bool }

func (r Roles) choice(data *table.Table) (columnChoice, error) {
	if len(r.Covariates) > 0 && len(r.Exclude) > 0 {
		return columnChoice{}, errors.New("name either the covariates or the columns to exclude, not both")
	}
	named, err1 := columnsNamed(data, "covariates", r.Covariates)
	excluded, err2 := columnsNamed(data, "columns to exclude", r.Exclude)
	categorical, err3 := columnsNamed(data, "categorical columns", r.Categorical)
	return columnChoice{named, excluded, categorical}, errors.Join(err1, err2, err3)
}

// byDefault reports whether a column is a covariate without having been named.
func (c columnChoice) byDefault(name string) bool { return len(c.named) == 0 && !c.excluded[name] }

func (c columnChoice) allows(name string) bool { return c.named[name] || c.byDefault(name) }

// learnCovariates chooses the covariates, and learns their encoding.
func (s *Study) learnCovariates(data *table.Table, scaling Scaling) error {
	// The stratum must be adjusted for, unless the chances within it are known.
	adjustsForStrata := s.Plan.Strata != "" && !s.Plan.Known
	strataAreInputs := s.strata.areLarge() && s.Plan.Strata != s.Plan.Cluster
	for _, column := range data.Columns() {
		name := column.Name()
		asked, wanted, categorical := s.choice.named[name], s.choice.byDefault(name), s.choice.categorical[name]
		if s.columns.has(name) && asked {
			return fmt.Errorf("column %q is the treatment or the outcome, or their instrument or status, so it cannot be a covariate too", name)
		}
		if s.columns.has(name) {
			continue
		}
		switch name {
		case s.Plan.Strata:
			if adjustsForStrata {
				continue
			}
			wanted, categorical = wanted && strataAreInputs, true
		case s.Plan.Cluster:
			wanted = wanted && s.clusterIsCovariate
		case s.Plan.Weights, nameOf(s.columns.propensity):
			wanted = false
		}
		if !asked && !wanted {
			continue
		}
		learn := s.learnNumeric
		if !categorical && column.HasDates() {
			learn = s.learnDates
		} else if categorical || column.Kind() == table.Text {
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
	s.keep(Covariate{s.Plan.Strata, s.strata.mundlak(s.Design.X, s.Design.Weight, s.assignedIn(), strataAreInputs)}, 0)
	return nil
}

// assignedIn describes what each stratum was given: its mean dose, or the log of each treatment's share over the control's.
func (s *Study) assignedIn() (all [][]float64) {
	if s.armsAreDoses() {
		mean, deviation := stat.PopMeanStdDev(s.Amounts.Values, nil)
		doses := matrix.New(len(s.Amounts.Values), 1)
		for i, dose := range s.Amounts.Values {
			doses.Data[i] = float32((dose - mean) / deviation)
		}
		return s.strata.means(doses, s.Design.Weight)
	}
	for _, shares := range s.strata.shares(s.Design.Sample) {
		var odds []float64
		for _, share := range shares[1:] {
			odds = append(odds, math.Log(share/shares[design.Control]))
		}
		all = append(all, odds)
	}
	return all
}

func (s *Study) leaveOut(column table.Column, why string) {
	s.notef("Column %q is left out: %s.", column.Name(), why)
}

func (s *Study) keep(c Covariate, missing int) {
	s.Schema.Covariates = append(s.Schema.Covariates, c)
	if missing > 0 {
		s.MissingCells += missing
		s.incomplete = append(s.incomplete, fmt.Sprintf("%q (%d)", c.Name, missing))
	}
}

func (s *Study) noteMissingCells() {
	const mostNamed = 8
	if len(s.incomplete) == 0 {
		return
	}
	named := strings.Join(s.incomplete[:min(len(s.incomplete), mostNamed)], ", ")
	if len(s.incomplete) > mostNamed {
		named += fmt.Sprintf(" and %d more columns", len(s.incomplete)-mostNamed)
	}
	s.notef("Some covariates have missing cells: %s. Their rows are kept, and the cells are marked as missing.", named)
}

func (s *Study) learnNumeric(column table.Column, asked bool, scaling Scaling) error {
	all, err := numbers(column)
	if err != nil {
		return err
	}
	values := present(all, s.TableRows)
	if !asked && len(values) > 0 && isIdentifier(column.Name(), values, len(all)) {
		if len(groupBy(all, s.TableRows).inOrder()) <= leastLevels && len(values) > 2*leastLevels {
			return s.learnCategorical(column, asked, scaling) // such as the codes of a few regions
		}
		s.leaveOut(column, "it looks like a row number or identifier. To use it, name it among the covariates")
		return nil
	}
	if n := s.learnValues(column, all, values, scaling); n != nil {
		s.keep(Covariate{column.Name(), n}, len(s.TableRows)-len(values))
	}
	return nil
}

func (s *Study) learnDates(column table.Column, _ bool, scaling Scaling) error {
	dates, err := column.Dates(table.UnknownOrder)
	if err != nil {
		return err
	}
	values := present(dates.Days, s.TableRows)
	if scaling == Raw {
		scaling = Standard // days since 1970 are no unit of the user's
	}
	if n := s.learnValues(column, dates.Days, values, scaling); n != nil {
		s.keep(Covariate{column.Name(), &Date{n, dates.Order}}, len(s.TableRows)-len(values))
	}
	return nil
}

// learnValues returns the encoding of a column's numbers, or nil if they are of no use.
// all has the table's, and values those of the rows used that are not missing, which it overwrites.
func (s *Study) learnValues(column table.Column, all, values []float64, scaling Scaling) *Number {
	someMissing := len(values) < len(s.TableRows)
	if len(values) == 0 {
		s.leaveOut(column, "it is empty")
		return nil
	}
	least, most := extent(values)
	if least == most && !someMissing {
		s.leaveOut(column, "it is the same in every row")
		return nil
	}
	n := learnNumber(values, someMissing, scaling)
	n.Unit = column.Unit()
	if winsorised := n.Low > least || n.High < most; winsorised {
		if cuts := s.realTails(all); cuts != nil {
			n.keepTails(present(all, s.TableRows), cuts)
		}
	}
	return n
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

var identifierName = regexp.MustCompile(`(?i:(^|[^a-z])(id|uid|seqn|rowid|rownum|identifier)$|(school|class|store|user|customer|patient|subject|person|site|household|hh)id$|^(index|row|key|serial|unnamed: \d+)$)|[a-z]I[Dd]$`)

// isIdentifier reports whether values are whole numbers that either have the name of an identifier,
// or are distinct and all but fill their range. A quantity that filled its range so evenly would have repeats.
func isIdentifier(name string, values []float64, tableRows int) bool {
	if slices.ContainsFunc(values, func(v float64) bool { return v != math.Trunc(v) }) {
		return false
	}
	if identifierName.MatchString(name) {
		return true
	}
	least, most := extent(values)
	if len(values) < 30 || most-least >= 2*float64(tableRows) || most-least+1 < float64(len(values)) {
		return false
	}
	sample := sortedSample(values)
	return len(slices.Compact(sample)) == len(sample)
}
