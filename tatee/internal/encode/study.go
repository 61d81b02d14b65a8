package encode

import (
	"errors"
	"fmt"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/table"
)

// Scaling is what is done to numeric columns.
type Scaling int

// The scalings.
const (
	// Robust winsorises extreme values, and then standardises.
	Robust Scaling = iota
	// Standard gives each column mean 0 and variance 1.
	Standard
	// Raw leaves numbers as they are.
	Raw
)

// Schema is what a model keeps in order to read new rows.
type Schema struct {
	Arms       Arms
	Outcome    Outcome
	Covariates Covariates
}

// Study is a table made ready for fitting.
type Study struct {
	Schema Schema
	Design design.Design
	// TableRows gives the table's row for each of the design's.
	TableRows []int
	Plan      Plan
	Extremes  Extremes
	// Amounts is nil unless the treatment is a dose or has an instrument, and FollowUp unless the outcome is censored.
	Amounts  *Amounts
	FollowUp *FollowUp
	// Slopes is the outcome, once the design and the schema have been made those of its slope on the amounts.
	Slopes *Outcome

	MissingCells int
	// Notices tell the user what was done about imperfect data.
	Notices []string

	columns roleColumns
	choice  columnChoice
	strata  stratification
	// clusterIsCovariate and strataWereFound are about roles that the user did not name.
	clusterIsCovariate, strataWereFound bool
	// incomplete describes each covariate with missing cells.
	incomplete []string
	// series is reused by each search for a real tail.
	series []series
}

// Plan describes how a study's rows were sampled and assigned. It is zero for
// independent rows of equal weight whose chances of treatment are not known.
type Plan struct {
	// Cluster names the column of clusters, and Clusters counts them.
	Cluster  string `json:"cluster,omitzero"`
	Clusters int    `json:"clusters,omitzero"`
	// Weights names the column of weights. EffectiveRows equal weights would be as informative.
	Weights       string  `json:"weights,omitzero"`
	EffectiveRows float64 `json:"effective_rows,omitzero"`
	// Known says that the chances of the arms are known. They are Propensity, a column
	// or a number, if that is given, and otherwise the arms' shares.
	Known      bool   `json:"known_chances,omitzero"`
	Propensity string `json:"propensity,omitzero"`
	// Strata names the column of strata, and Levels counts them.
	Strata string `json:"strata,omitzero"`
	Levels int    `json:"levels,omitzero"`
	// Dose says that the effect is for one unit of the treatment. Instrument names the column of any instrument.
	Dose       bool   `json:"dose,omitzero"`
	Instrument string `json:"instrument,omitzero"`
	// Status names the column that says which times are censored, and the effect is on the mean time up to Horizon.
	Status  string  `json:"status,omitzero"`
	Horizon float64 `json:"horizon,omitzero"`
	// StatusEvent is the status's label for the event, if one was named.
	StatusEvent string `json:"status_event,omitzero"`
}

// HasArms is false for a dose or an instrument. There is then an effect for each row, but no outcome under each arm.
func (p Plan) HasArms() bool { return !p.Dose && p.Instrument == "" }

// IsResponse reports whether a column is the treatment, the outcome, or the instrument or status that goes with one.
func (s *Study) IsResponse(name string) bool {
	return name == s.Schema.Arms.Column || name == s.Schema.Outcome.Column || name == s.Plan.Status || s.Amounts != nil && name == s.Amounts.Column
}

func (s *Study) notef(format string, args ...any) {
	s.Notices = append(s.Notices, fmt.Sprintf(format, args...))
}

// Prepare chooses the rows and columns of data, and learns their encoding.
func Prepare(data *table.Table, roles Roles, scaling Scaling) (s *Study, err error) {
	if data == nil || data.Rows() == 0 {
		return nil, errors.New("the table has no rows")
	}
	s = new(Study)
	if s.columns, err = roles.find(data); err != nil {
		return nil, err
	}
	if s.choice, err = roles.choice(data); err != nil {
		return nil, err
	}
	cells, err := s.readCells(data, roles)
	if err != nil {
		return nil, err
	}
	if err := s.chooseRows(data, roles, cells); err != nil {
		return nil, err
	}
	if s.Amounts != nil {
		s.Amounts.Values = gather(cells.amounts, s.TableRows)
	}
	if cells.status != nil {
		if err := s.readFollowUp(cells.status, roles.Horizon); err != nil {
			return nil, err
		}
	}
	s.describeSampling()
	// Random doses are still predicted from the covariates and strata, since they have no chances to know.
	if err := s.readAssignment(roles.Randomised && !s.armsAreDoses()); err != nil {
		return nil, err
	}
	s.describeAssignment()
	if err := s.learnOutcome(scaling); err != nil {
		return nil, err
	}
	if err := s.checkForStatus(data); err != nil {
		return nil, err
	}
	if err := s.learnCovariates(data, scaling); err != nil {
		return nil, err
	}
	s.Plan.Known = s.Plan.Known || roles.Randomised
	s.noteMissingCells()
	s.columns = roleColumns{} // or the study would keep their cells in memory
	return s, s.encodeRows(data)
}

// roleCells are those of the columns with a role, for each row of the table. A slice is nil if there is no such column.
type roleCells struct {
	arms               []int
	y, amounts, status []float64
}

func (s *Study) readCells(data *table.Table, roles Roles) (c roleCells, err error) {
	if c.arms, c.amounts, err = s.readArms(data, roles); err != nil {
		return c, err
	}
	s.Schema.Outcome.Column = s.columns.outcome.Name()
	if s.columns.status == nil {
		c.y, s.Schema.Outcome.Event, err = readOutcome(*s.columns.outcome, roles.Event)
		return c, err
	}
	if c.y, err = numbers(*s.columns.outcome); err != nil {
		return c, fmt.Errorf("with --status the outcome must be a length of time, as a number: %w", err)
	}
	c.status, err = s.readStatus(roles.Event)
	return c, err
}

func (s *Study) armsAreDoses() bool { return s.Plan.Dose && s.Plan.Instrument == "" }

func (s *Study) describeSampling() {
	if s.Plan.Cluster = nameOf(s.columns.cluster); s.Plan.Cluster != "" {
		s.Plan.Clusters = s.Design.Clusters(s.Design.Rows)
	}
	if s.Plan.Weights = nameOf(s.columns.weights); s.Plan.Weights != "" {
		s.Plan.EffectiveRows = s.Design.EffectiveRows()
	}
}

func (s *Study) describeAssignment() {
	s.Plan.Known, s.Plan.Propensity = s.Design.Propensity != nil, nameOf(s.columns.propensity)
	if s.columns.chance != 0 {
		s.Plan.Propensity = fmt.Sprint(s.columns.chance)
	}
	if s.Plan.Strata = nameOf(s.columns.strata); s.Plan.Strata != "" {
		s.Plan.Levels = len(s.strata.labels)
	}
}

// encodeRows fills the design's inputs.
func (s *Study) encodeRows(data *table.Table) error {
	if err := s.Schema.Covariates.Check(); err != nil {
		return err
	}
	if width := s.Schema.Covariates.Width(); int64(len(s.TableRows))*int64(width) > MaxInputs {
		return fmt.Errorf("%d rows of %d inputs, with categories expanded, are more values than the limit of %d; "+
			"name fewer covariates, or use a random sample of the rows", len(s.TableRows), width, MaxInputs)
	}
	bound, err := s.Schema.Covariates.Bind(data)
	if err != nil {
		return err
	}
	s.Design.X = bound.Encode(s.TableRows)
	return nil
}

// NumericCovariates returns the columns of data that a fit would read as numeric
// covariates. Its error is the one that [Prepare] gives.
func NumericCovariates(data *table.Table, roles Roles) (names []string, err error) {
	study, err := Prepare(data, roles, Raw) // the quickest
	if err != nil {
		return nil, err
	}
	for _, covariate := range study.Schema.Covariates {
		if covariate.IsNumeric() {
			names = append(names, covariate.Name)
		}
	}
	return names, nil
}
