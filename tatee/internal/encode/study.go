package encode

import (
	"errors"
	"fmt"
	"math"

	"github.com/tatee-go/tatee/tatee/internal/matrix"
	"github.com/tatee-go/tatee/tatee/table"
)

// LeastPerArm is the fewest rows that an arm may have.
const LeastPerArm = 5

// Spec says what each column of a table is for.
type Spec struct {
	Treatment, Outcome               string
	Covariates, Exclude, Categorical []string
	Control, Treated, Event          string
	Scaling                          Scaling
}

// Scaling is what is done to numeric columns.
type Scaling int

// The scalings.
const (
	// Robust pulls in extreme values, and then standardises.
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
	Schema
	// Rows lists the table's rows that are used. X, Y and Treated have an entry for each.
	Rows    []int
	X       matrix.Matrix
	Y       []float32
	Treated []float32
	// Members lists the positions in Rows of the controls, and of the treated.
	Members [2][]int

	MissingCells int
	// Notices tell the user what was done about imperfect data.
	Notices []string
}

func (s *Study) notef(format string, args ...any) {
	s.Notices = append(s.Notices, fmt.Sprintf(format, args...))
}

// Prepare chooses the rows and columns of data, and learns their encoding.
func Prepare(data *table.Table, spec Spec) (*Study, error) {
	switch {
	case data == nil || data.Rows() == 0:
		return nil, errors.New("the table has no rows")
	case spec.Treatment == "" || spec.Outcome == "":
		return nil, errors.New("name both the treatment column and the outcome column")
	}
	treatment, err := data.Column(spec.Treatment)
	if err != nil {
		return nil, fmt.Errorf("treatment: %w", err)
	}
	outcome, err := data.Column(spec.Outcome)
	if err != nil {
		return nil, fmt.Errorf("outcome: %w", err)
	}
	if treatment.Name() == outcome.Name() {
		return nil, fmt.Errorf("column %q cannot be both the treatment and the outcome", outcome.Name())
	}
	s := new(Study)
	if s.Arms, err = learnArms(treatment, [2]string{spec.Control, spec.Treated}); err != nil {
		return nil, err
	}
	y, event, err := readOutcome(outcome, spec.Event)
	if err != nil {
		return nil, err
	}
	s.Outcome = Outcome{Column: outcome.Name(), Event: event}
	if err := s.chooseRows(data, y); err != nil {
		return nil, err
	}
	if err := s.learnOutcome(outcome, y, spec.Scaling); err != nil {
		return nil, err
	}
	if err := s.learnCovariates(data, spec); err != nil {
		return nil, err
	}
	if width := s.Covariates.Width(); int64(len(s.Rows))*int64(width) > MaxInputs {
		return nil, fmt.Errorf("%d rows of %d inputs, with categories expanded, are more values than the limit of %d; "+
			"name fewer covariates, or use a random sample of the rows", len(s.Rows), width, MaxInputs)
	}
	bound, err := s.Covariates.Bind(data)
	if err != nil {
		return nil, err
	}
	s.X = bound.Encode(s.Rows)
	return s, nil
}

// chooseRows keeps the rows that have an outcome and are in one of the two arms.
func (s *Study) chooseRows(data *table.Table, y []float64) error {
	arms, err := s.Arms.Assign(data)
	if err != nil {
		return err
	}
	var leftOut [3]int
	for i, arm := range arms {
		switch {
		case arm == NoArm:
			leftOut[0]++
		case arm == OtherArm:
			leftOut[1]++
		case math.IsNaN(y[i]):
			leftOut[2]++
		default:
			s.Members[arm] = append(s.Members[arm], len(s.Rows))
			s.Rows, s.Treated = append(s.Rows, i), append(s.Treated, float32(arm))
		}
	}
	for k, why := range [3]string{"no treatment", "another arm", "no outcome"} {
		if leftOut[k] > 0 {
			s.notef("Rows with %s are left out: %d.", why, leftOut[k])
		}
	}
	if n0, n1 := len(s.Members[0]), len(s.Members[1]); min(n0, n1) < LeastPerArm {
		return fmt.Errorf("there are %d treated rows (%q) and %d controls (%q) with an outcome; each arm needs at least %d",
			n1, s.Arms.Labels[1], n0, s.Arms.Labels[0], LeastPerArm)
	}
	return nil
}
