package tatee

import (
	"github.com/tatee-go/tatee/tatee/internal/encode"
	"github.com/tatee-go/tatee/tatee/internal/formula"
	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// This file converts a model to and from the types of its file.

func (m *Model) toWire() wire.Model {
	return wire.Model{
		Summary: summaryToWire(m.summary), Analysis: analysisToWire(m.analysis),
		Schema: encode.ToWire(m.schema), Predictor: formula.ToWire(m.predictor), Draws: formula.ToWire(m.draws),
	}
}

func modelFromWire(m wire.Model) *Model {
	model := &Model{
		summary: summaryFromWire(m.Summary), analysis: analysisFromWire(m.Analysis),
		schema: encode.FromWire(m.Schema), predictor: formula.FromWire(m.Predictor), draws: formula.FromWire(m.Draws),
	}
	model.summary.Probability = m.Summary.Probability || model.schema.Outcome.IsProbability()
	return model
}

func summaryToWire(s Summary) wire.Summary {
	return wire.Summary{
		Method: string(s.Method), Preset: string(s.Preset), Seed: s.Seed,
		Treatment: s.Treatment, Outcome: s.Outcome, Treated: s.Treated, Control: s.Control,
		Binary: s.Binary, Event: s.Event, Covariates: s.Covariates,
		Rows: s.Rows, TreatedRows: s.TreatedRows, MissingCells: s.MissingCells, Steps: s.Steps,
		ATE: wire.Estimate(s.ATE), Notices: s.Notices, Plan: wire.Plan(s.Plan), Estimand: string(s.Estimand),
		Probability: s.Probability, Better: string(s.Goal.Better), Costs: s.Goal.Costs,
		Treatments: wire.Each(s.Treatments, func(a Arm) wire.Arm {
			return wire.Arm{Label: a.Label, Rows: a.Rows, Estimand: string(a.Estimand), ATE: wire.Estimate(a.ATE)}
		}),
	}
}

func summaryFromWire(s wire.Summary) Summary {
	return Summary{
		Method: Method(s.Method), Preset: Preset(s.Preset), Seed: s.Seed,
		Treatment: s.Treatment, Outcome: s.Outcome, Treated: s.Treated, Control: s.Control,
		Binary: s.Binary, Event: s.Event, Covariates: s.Covariates,
		Rows: s.Rows, TreatedRows: s.TreatedRows, MissingCells: s.MissingCells, Steps: s.Steps,
		ATE: Estimate(s.ATE), Notices: s.Notices, Plan: Plan(s.Plan), Estimand: Estimand(s.Estimand),
		Goal: Goal{Direction(s.Better), s.Costs},
		Treatments: wire.Each(s.Treatments, func(a wire.Arm) Arm {
			return Arm{Label: a.Label, Rows: a.Rows, Estimand: Estimand(a.Estimand), ATE: Estimate(a.ATE)}
		}),
	}
}
