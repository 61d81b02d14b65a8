package tatee

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee/internal/design"
	"github.com/tatee-go/tatee/tatee/internal/encode"
)

// Summary describes a fit.
type Summary struct {
	Method Method `json:"method"`
	Preset Preset `json:"preset,omitempty"`
	Seed   uint64 `json:"seed"`

	Treatment string `json:"treatment"`
	Outcome   string `json:"outcome"`
	// Treated and Control are the labels of the arms. With more than two, Treated is empty. For a dose both are.
	Treated string `json:"treated"`
	Control string `json:"control"`
	// Treatments lists the arms other than the control, if there are several.
	Treatments []Arm `json:"-"`
	// Plan is how the rows were sampled and assigned.
	Plan Plan `json:"design,omitzero"`
	// Goal is the Config's.
	Goal Goal `json:"goal,omitzero"`
	// Binary says that the outcome has two values. If it has labels, Event is
	// the one that counts as 1.
	Binary bool   `json:"binary"`
	Event  string `json:"event,omitempty"`
	// Probability says that those values are 0 and 1, so that a mean is a probability.
	Probability bool `json:"-"`
	// Covariates names the columns that the model reads.
	Covariates []string `json:"covariates"`

	// Rows counts the rows used, TreatedRows those that are not controls, and
	// MissingCells their covariates that are missing.
	Rows         int `json:"rows"`
	TreatedRows  int `json:"treated_rows"`
	MissingCells int `json:"missing_cells"`
	// Steps counts optimiser steps, over all networks.
	Steps int `json:"steps"`

	// ATE is the analysis's headline, which Estimand names if it is not the average over
	// all rows. With no analysis it is the mean predicted effect, and has no interval.
	// With more than two arms each of Treatments has its own.
	Estimand Estimand `json:"-"`
	ATE      Estimate `json:"-"`
	// Notices say, in sentences, what a user should know about the data and the fit.
	Notices []string `json:"notices"`
}

// Arm is one of several treatments.
type Arm struct {
	Label string
	Rows  int
	// ATE is its average effect against the control, over the rows that Estimand names.
	Estimand Estimand
	ATE      Estimate
}

// Plan describes how a study's rows were sampled and assigned:
//
//	Cluster, Clusters         the column of clusters, and their number
//	Weights, EffectiveRows    the column of weights, and how many equal ones would be as informative
//	Known, Propensity         whether the chances of the arms are known, and any column or number that gave them
//	Strata, Levels            the column of strata, and their number
//	Dose, Instrument          whether the effect is for one unit of the treatment; the column of any instrument
//	Status, Horizon           the column that marks censored times, and the time up to which they are compared
type Plan = encode.Plan

// setHeadline records the average effect of treatment k, counted from 0.
func (s *Summary) setHeadline(k int, estimand Estimand, e Estimate) {
	if len(s.Treatments) == 0 {
		s.Estimand, s.ATE = estimand, e
	} else {
		s.Treatments[k].Estimand, s.Treatments[k].ATE = estimand, e
	}
}

// Summary returns the description of the fit.
func (m *Model) Summary() Summary {
	s := m.summary
	s.Covariates, s.Notices = slices.Clone(s.Covariates), append([]string{}, s.Notices...)
	s.Treatments, s.Goal.Costs = slices.Clone(s.Treatments), slices.Clone(s.Goal.Costs)
	return s
}

// Categorical names the covariates that the model reads as labels.
func (m *Model) Categorical() []string { return m.schema.Covariates.Categorical() }

func summarise(cfg Config, study *encode.Study, steps int) Summary {
	arms, outcome, members := study.Schema.Arms, *cmp.Or(study.Slopes, &study.Schema.Outcome), study.Design.ByArm()
	s := Summary{
		Method: cfg.Method, Preset: cfg.Preset, Seed: cfg.Seed, Goal: Goal{cfg.Better, slices.Clone(cfg.Costs)},
		Treatment: arms.Column, Control: arms.Labels[design.Control], Plan: study.Plan,
		Outcome: outcome.Column, Binary: outcome.Binary, Event: outcome.Event, Probability: outcome.IsProbability(),
		Rows: len(study.TableRows), TreatedRows: len(study.TableRows) - len(members[design.Control]), MissingCells: study.MissingCells,
		Steps: steps, Notices: study.Notices,
	}
	switch {
	case study.Amounts != nil:
		s.describeAmounts(study.Amounts)
	case len(arms.Labels) == 2:
		s.Treated = arms.Labels[1]
	default:
		for _, arm := range arms.Treatments() {
			s.Treatments = append(s.Treatments, Arm{Label: arms.Labels[arm], Rows: len(members[arm])})
		}
	}
	for _, c := range study.Schema.Covariates {
		s.Covariates = append(s.Covariates, c.Name)
	}
	return s
}

// describeAmounts names a treatment that is a dose or has an instrument. Only one of two labels has treated rows.
func (s *Summary) describeAmounts(a *encode.Amounts) {
	s.Treatment, s.Control, s.TreatedRows = a.Column, "", 0
	if a.Labels != nil {
		s.Control, s.Treated, s.TreatedRows = a.Labels[0], a.Labels[1], int(floats.Sum(a.Values))
	}
}
