package tatee

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/infer"
	"github.com/tatee-go/tatee/tatee/internal/traits"
	"github.com/tatee-go/tatee/tatee/table"
)

// Questions say what the [Analysis] is to answer. They do not change the model, and each implies Analyse.
type Questions struct {
	// Analyse asks for an [Analysis], which takes a further fit for each fold.
	// [Auto] has one anyway.
	Analyse bool `json:",omitzero"`
	// By names a column, which need not be a covariate, by whose values the
	// analysis also gives the effect. AlsoBy names further ones, each for a table of its own.
	By     string   `json:",omitzero"`
	AlsoBy []string `json:",omitzero"`
	// Project names the columns on which to give the effect's best linear projection.
	Project []string `json:",omitzero"`
	Goal
}

func (q Questions) asked() bool {
	return q.Analyse || len(q.byColumns()) > 0 || len(q.Project) > 0 || q.Better != ""
}

func (q Questions) byColumns() []string {
	return slices.DeleteFunc(append([]string{q.By}, q.AlsoBy...), func(name string) bool { return name == "" })
}

// questions are the columns that an analysis reads, as a person would speak of them.
type questions struct {
	// covariates are those in which groups are sought, and by those that the user named.
	covariates, by []traits.Trait
	// terms names the columns of the projection, if there is one.
	terms      []string
	projection infer.Projection
}

func readQuestions(data *table.Table, study *encode.Study, cfg Config) (q questions, err error) {
	if cfg.Instrument != "" && len(cfg.Project) > 0 {
		return q, errors.New("--project cannot be combined with --instrument, which shows the effect only on compliers; use --by")
	}
	var names []string
	for _, c := range study.Schema.Covariates {
		if c.Name != study.Plan.Cluster { // a group is found in some clusters, and confirmed in others
			names = append(names, c.Name)
		}
	}
	categorical := slices.Concat(cfg.Categorical, study.Schema.Covariates.Categorical(), []string{study.Plan.Cluster, study.Plan.Strata})
	if q.covariates, err = traits.Of(data, study.TableRows, names, categorical); err != nil {
		return q, err
	}
	if q.by, err = namedTraits(data, study, cfg.byColumns(), categorical, "group by"); err != nil {
		return q, err
	}
	onto, err := namedTraits(data, study, cfg.Project, categorical, "project on")
	if err != nil || len(onto) == 0 {
		return q, err
	}
	return q, q.prepareProjection(data, study, onto)
}

// namedTraits reads the columns that the user wants to use for something, each once.
func namedTraits(data *table.Table, study *encode.Study, names, categorical []string, use string) (all []traits.Trait, err error) {
	for _, name := range names {
		t, err := traits.Named(data, study.TableRows, name, categorical, encode.MaxLevels)
		switch {
		case err != nil:
			return nil, fmt.Errorf("the column to %s: %w", use, err)
		case study.IsResponse(t.Name):
			return nil, fmt.Errorf("cannot %s %q, which is the treatment or the outcome, or their instrument or status", use, t.Name)
		case t.Pooled():
			return nil, fmt.Errorf("column %q has too many levels to %s; the limit is %d", t.Name, use, encode.MaxLevels)
		case !slices.ContainsFunc(all, func(earlier traits.Trait) bool { return earlier.Name == t.Name }):
			all = append(all, t)
		}
	}
	return all, nil
}

// prepareProjection makes a term of each number, of each date in years, of each label but the first, and of being missing.
func (q *questions) prepareProjection(data *table.Table, study *encode.Study, onto []traits.Trait) error {
	var columns [][]float64
	for _, t := range onto {
		indicator := func(name string, bin int) {
			column := make([]float64, len(t.Bin))
			for i, own := range t.Bin {
				if int(own) == bin {
					column[i] = 1
				}
			}
			q.terms, columns = append(q.terms, name), append(columns, column)
		}
		before := len(columns)
		for bin, label := range t.Labels() {
			if bin > 0 {
				indicator(fmt.Sprintf("%s is %s, against %s", t.Name, label, t.Labels()[0]), bin)
			}
		}
		if t.Kind != traits.Label {
			name, column, err := numericTerm(data, study.TableRows, t)
			if err != nil {
				return err
			}
			q.terms, columns = append(q.terms, name), append(columns, column)
		}
		if slices.Contains(t.Bin, uint8(t.Rest())) {
			indicator(t.Name+" is missing", t.Rest())
		}
		if len(columns) == before {
			return fmt.Errorf("cannot project on %q, which is the same in every row", t.Name)
		}
	}
	var redundant int
	if q.projection, redundant = infer.NewProjection(columns, study.Design.Weight); redundant >= 0 {
		return fmt.Errorf("cannot project on %q, which is the same in every row or follows from the other columns; leave one out", q.terms[redundant])
	}
	return nil
}

// numericTerm returns a column's values in the given rows, with their mean for a missing one. Dates are in years from their mean.
func numericTerm(data *table.Table, rows []int, t traits.Trait) (name string, term []float64, err error) {
	column, _ := data.Column(t.Name) // the trait was read from it
	values, err := t.Values(column)
	if err != nil {
		return "", nil, err
	}
	var sum, count float64
	for _, row := range rows {
		if !math.IsNaN(values[row]) {
			sum, count = sum+values[row], count+1
		}
	}
	name, mean, origin, unit := t.Name, sum/max(count, 1), 0.0, 1.0
	if t.Kind == traits.Date {
		name, origin, unit = t.Name+", in years", mean, 365.25
	}
	for _, row := range rows {
		v := values[row]
		if math.IsNaN(v) {
			v = mean
		}
		term = append(term, (v-origin)/unit)
	}
	return name, term, nil
}
