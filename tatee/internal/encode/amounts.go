package encode

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// This file reads a treatment that is an amount: a dose, or what each row took under an instrument.
// The study then has two arms all the same, by which its folds are dealt and its traps are sought.
// They are the instrument's values, or else the lower and the higher doses.

// Amounts is such a treatment.
type Amounts struct {
	Column string
	// Labels, if it has two, are those that count as 0 and 1.
	Labels []string
	// Values has one for each row of the design.
	Values []float64
}

// checkKind refuses roles that do not go together.
func (r Roles) checkKind() error {
	switch {
	case r.Status != "" && r.Dose:
		return errors.New("--dose cannot be combined with --status: the effect of a dose on a censored time is not supported")
	case r.Status != "" && r.Instrument != "":
		return errors.New("--instrument cannot be combined with --status: instruments for a censored time are not supported")
	case r.Status == "" && r.Horizon != 0:
		return errors.New("--horizon (Config.Horizon) needs --status (Config.Status), the column that says whether each time ended in the event")
	case r.Dose && (r.Treated != "" || r.Control != ""):
		return errors.New("--dose cannot be combined with --treated or --control, since a dose has no arms")
	case r.Dose && r.Instrument == "" && r.KnownPropensity != "":
		return errors.New("--dose cannot be combined with --propensity, which is the chance of one arm; use --randomised if the doses were random")
	}
	return nil
}

// readArms returns the arm of each row of the table, and its amount if the treatment is one.
func (s *Study) readArms(data *table.Table, roles Roles) (arms []int, amounts []float64, err error) {
	switch {
	case s.columns.amount == nil:
		s.Schema.Arms, err = learnArms(*s.columns.treatment, roles.Control, roles.Treated)
		err = s.suggestingDose(err)
	case roles.Instrument != "":
		if amounts, err = s.readTaken(data, roles); err == nil {
			err = s.learnInstrument()
		}
	default:
		return s.readDoses()
	}
	if err != nil {
		return nil, nil, err
	}
	arms, err = s.Schema.Arms.Assign(data)
	return arms, amounts, err
}

// suggestingDose adds to an error about the arms that a number of many values may be a dose.
func (s *Study) suggestingDose(err error) error {
	if err == nil || s.columns.amount != nil || s.columns.treatment.Kind() != table.Numeric {
		return err
	}
	if _, labels := s.columns.treatment.Levels(); len(labels) <= 2 {
		return err
	}
	return fmt.Errorf("%w. If it is an amount, such as a price or milligrams, give --dose (Config.Dose)", err)
}

func (s *Study) readDoses() (arms []int, doses []float64, err error) {
	name := s.columns.amount.Name()
	if doses, err = numbers(*s.columns.amount); err != nil {
		return nil, nil, fmt.Errorf("a dose must be a number: %w", err)
	}
	sorted := slices.Sorted(slices.Values(slices.DeleteFunc(slices.Clone(doses), math.IsNaN)))
	if len(sorted) == 0 || sorted[0] == sorted[len(sorted)-1] {
		return nil, nil, fmt.Errorf("the dose %q is the same in every row, so there is no effect to estimate", name)
	}
	// The higher doses start at the median, or just after it if that parts the rows more evenly.
	median := sorted[len(sorted)/2]
	first, _ := slices.BinarySearch(sorted, median)
	if next, _ := slices.BinarySearch(sorted, math.Nextafter(median, math.Inf(1))); first < len(sorted)-next {
		median = sorted[next]
	}
	for _, dose := range doses {
		arm := int(indicator(dose >= median))
		if math.IsNaN(dose) {
			arm = NoArm
		}
		arms = append(arms, arm)
	}
	s.Schema.Arms = Arms{Column: name, Labels: []string{"less " + name, "more " + name}}
	s.Amounts, s.Plan.Dose = &Amounts{Column: name}, true
	return arms, doses, nil
}

// readTaken returns the treatment that each row took under an instrument: a number, or 0 and 1 for two labels.
func (s *Study) readTaken(data *table.Table, roles Roles) ([]float64, error) {
	column := *s.columns.amount
	s.Amounts = &Amounts{Column: column.Name()}
	if _, labels := levelsOf(column); roles.Dose || len(labels) > 2 {
		if column.Kind() == table.Text || roles.Treated != "" || roles.Control != "" {
			return nil, fmt.Errorf("with --instrument the treatment must have two arms or be a number, and %q has %s; "+
				"leaving out rows by what they took would undo the instrument", column.Name(), quoted(labels))
		}
		s.Plan.Dose = true
		return numbers(column)
	}
	taken, err := learnArms(column, roles.Control, roles.Treated)
	if err != nil {
		return nil, err
	}
	s.Amounts.Labels = taken.Labels
	arms, err := taken.Assign(data)
	amounts := make([]float64, len(arms))
	for row, arm := range arms {
		if amounts[row] = float64(arm); arm < 0 {
			amounts[row] = math.NaN()
		}
	}
	return amounts, err
}

// learnInstrument takes its two values as the arms. Which is first changes only the signs of the effects of assignment.
func (s *Study) learnInstrument() (err error) {
	column := *s.columns.treatment
	_, labels := levelsOf(column)
	if len(labels) != 2 {
		return fmt.Errorf("the instrument %q must have two values, such as assigned and not, and has %d: %s", column.Name(), len(labels), quoted(labels))
	}
	control := evidentControl(labels, "")
	if control == "" {
		control = slices.MinFunc(labels, compareLabels)
	}
	s.Plan.Instrument = column.Name()
	s.Schema.Arms, err = learnArms(column, control, "")
	return err
}
