package tatee

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/encode"
)

// Summary describes a fit.
type Summary struct {
	Method Method `json:"method"`
	Preset Preset `json:"preset,omitempty"`
	Seed   uint64 `json:"seed"`

	Treatment string `json:"treatment"`
	Outcome   string `json:"outcome"`
	// Treated and Control are the labels of the arms.
	Treated string `json:"treated"`
	Control string `json:"control"`
	// Binary says that the outcome has two values. If it has labels, Event is
	// the one that counts as 1.
	Binary bool   `json:"binary"`
	Event  string `json:"event,omitempty"`
	// Covariates names the columns that the model reads.
	Covariates []string `json:"covariates"`

	// Rows counts the rows used, TreatedRows the treated among them, and
	// MissingCells their covariates that are missing.
	Rows         int `json:"rows"`
	TreatedRows  int `json:"treated_rows"`
	MissingCells int `json:"missing_cells"`
	// Steps counts optimiser steps, over all networks.
	Steps int `json:"steps"`

	// ATE is that of the analysis if there is one, and otherwise the mean
	// predicted effect, with no interval.
	ATE Estimate `json:"-"`
	// Notices say, in sentences, what a user should know about the data and the fit.
	Notices []string `json:"notices"`
}

// Summary returns the description of the fit.
func (m *Model) Summary() Summary {
	s := m.summary
	s.Covariates, s.Notices = slices.Clone(s.Covariates), append([]string{}, s.Notices...)
	return s
}

func summarise(cfg Config, study *encode.Study, steps int) Summary {
	s := Summary{
		Method: cfg.Method, Preset: cfg.Preset, Seed: cfg.Seed,
		Treatment: study.Arms.Column, Control: study.Arms.Labels[0], Treated: study.Arms.Labels[1],
		Outcome: study.Outcome.Column, Binary: study.Outcome.Binary, Event: study.Outcome.Event,
		Rows: len(study.Rows), TreatedRows: len(study.Members[1]), MissingCells: study.MissingCells,
		Steps: steps, Notices: study.Notices,
	}
	for _, c := range study.Covariates {
		s.Covariates = append(s.Covariates, c.Name)
	}
	return s
}
