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
	return &Model{
		summary: summaryFromWire(m.Summary), analysis: analysisFromWire(m.Analysis),
		schema: encode.FromWire(m.Schema), predictor: formula.FromWire(m.Predictor), draws: formula.FromWire(m.Draws),
	}
}

func summaryToWire(s Summary) wire.Summary {
	return wire.Summary{
		Method: string(s.Method), Preset: string(s.Preset), Seed: s.Seed,
		Treatment: s.Treatment, Outcome: s.Outcome, Treated: s.Treated, Control: s.Control,
		Binary: s.Binary, Event: s.Event, Covariates: s.Covariates,
		Rows: s.Rows, TreatedRows: s.TreatedRows, MissingCells: s.MissingCells, Steps: s.Steps,
		ATE: wire.Estimate(s.ATE), Notices: s.Notices, Plan: wire.Plan(s.Plan), Estimand: string(s.Estimand),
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
		Treatments: wire.Each(s.Treatments, func(a wire.Arm) Arm {
			return Arm{Label: a.Label, Rows: a.Rows, Estimand: Estimand(a.Estimand), ATE: Estimate(a.ATE)}
		}),
	}
}

func analysisToWire(a *Analysis) *wire.Analysis {
	if a == nil {
		return nil
	}
	return &wire.Analysis{
		Contrast: contrastToWire(a.Contrast), Contrasts: wire.Each(a.Contrasts, contrastToWire), JointP: a.JointP,
		Candidates: wire.Each(a.Candidates, func(c Candidate) wire.Candidate { return wire.Candidate(c) }),
	}
}

func analysisFromWire(a *wire.Analysis) *Analysis {
	if a == nil {
		return nil
	}
	return &Analysis{
		Contrast: contrastFromWire(a.Contrast), Contrasts: wire.Each(a.Contrasts, contrastFromWire), JointP: a.JointP,
		Candidates: wire.Each(a.Candidates, func(c wire.Candidate) Candidate { return Candidate(c) }),
	}
}

func contrastToWire(c Contrast) wire.Contrast {
	group := func(g Group) wire.Group {
		return wire.Group{Label: g.Label, Rows: g.Rows, Predicted: g.Predicted, Effect: wire.Estimate(g.Effect)}
	}
	point := func(p QiniPoint) wire.QiniPoint { return wire.QiniPoint{Share: p.Share, Gain: wire.Estimate(p.Gain)} }
	h := c.Heterogeneity
	return wire.Contrast{
		Arm: c.Arm, Estimand: string(c.Estimand), WithoutExtremes: wire.Estimate(c.WithoutExtremes),
		ATE: wire.Estimate(c.ATE), ATT: wire.Estimate(c.ATT), OverlapEffect: wire.Estimate(c.OverlapEffect),
		Quantiles: wire.Each(c.Quantiles, group), By: c.By, Groups: wire.Each(c.Groups, group),
		Heterogeneity: wire.Heterogeneity{
			Slope: wire.Estimate(h.Slope), P: h.P, Detected: h.Detected, Curve: wire.Each(h.Curve, point), Qini: wire.Estimate(h.Qini),
		},
		Overlap: wire.Overlap(c.Overlap),
		Balance: wire.Each(c.Balance, func(b Imbalance) wire.Imbalance { return wire.Imbalance(b) }),
		Drivers: wire.Each(c.Drivers, func(d Driver) wire.Driver { return wire.Driver(d) }),
	}
}

func contrastFromWire(c wire.Contrast) Contrast {
	group := func(g wire.Group) Group {
		return Group{Label: g.Label, Rows: g.Rows, Predicted: g.Predicted, Effect: Estimate(g.Effect)}
	}
	point := func(p wire.QiniPoint) QiniPoint { return QiniPoint{Share: p.Share, Gain: Estimate(p.Gain)} }
	h := c.Heterogeneity
	return Contrast{
		Arm: c.Arm, Estimand: Estimand(c.Estimand), WithoutExtremes: Estimate(c.WithoutExtremes),
		ATE: Estimate(c.ATE), ATT: Estimate(c.ATT), OverlapEffect: Estimate(c.OverlapEffect),
		Quantiles: wire.Each(c.Quantiles, group), By: c.By, Groups: wire.Each(c.Groups, group),
		Heterogeneity: Heterogeneity{
			Slope: Estimate(h.Slope), P: h.P, Detected: h.Detected, Curve: wire.Each(h.Curve, point), Qini: Estimate(h.Qini),
		},
		Overlap: Overlap(c.Overlap),
		Balance: wire.Each(c.Balance, func(b wire.Imbalance) Imbalance { return Imbalance(b) }),
		Drivers: wire.Each(c.Drivers, func(d wire.Driver) Driver { return Driver(d) }),
	}
}
