package tatee

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// This file converts an analysis to and from the types of the model file. What is converted from them shares no memory.

func analysisToWire(a *Analysis) *wire.Analysis {
	if a == nil {
		return nil
	}
	return &wire.Analysis{
		Contrast: contrastToWire(a.Contrast), Contrasts: wire.Each(a.Contrasts, contrastToWire), JointP: a.JointP,
		Candidates: wire.Each(a.Candidates, func(c Candidate) wire.Candidate { return wire.Candidate(c) }),
		Means: wire.Each(a.Means, func(m ArmMean) wire.ArmMean {
			return wire.ArmMean{Arm: m.Arm, Raw: wire.Estimate(m.Raw), Adjusted: wire.Estimate(m.Adjusted), Survival: curveToWire(m.Survival)}
		}),
	}
}

func analysisFromWire(a *wire.Analysis) *Analysis {
	if a == nil {
		return nil
	}
	return &Analysis{
		Contrast: contrastFromWire(a.Contrast), Contrasts: wire.Each(a.Contrasts, contrastFromWire), JointP: copyOf(a.JointP),
		Candidates: wire.Each(a.Candidates, func(c wire.Candidate) Candidate { return Candidate(c) }),
		Means: wire.Each(a.Means, func(m wire.ArmMean) ArmMean {
			return ArmMean{m.Arm, Estimate(m.Raw), Estimate(m.Adjusted), curveFromWire(m.Survival)}
		}),
	}
}

func copyOf(optional *float64) *float64 {
	if optional == nil {
		return nil
	}
	return new(*optional)
}

func contrastToWire(c Contrast) wire.Contrast {
	point := func(p QiniPoint) wire.QiniPoint { return wire.QiniPoint{Share: p.Share, Gain: wire.Estimate(p.Gain)} }
	h := c.Heterogeneity
	return wire.Contrast{
		Arm: c.Arm, Estimand: string(c.Estimand), WithoutExtremes: wire.Estimate(c.WithoutExtremes),
		ATE: wire.Estimate(c.ATE), ATT: wire.Estimate(c.ATT), OverlapEffect: wire.Estimate(c.OverlapEffect),
		RawDifference: wire.Estimate(c.RawDifference), Lift: wire.Estimate(c.Lift), Sensitivity: sensitivityToWire(c.Sensitivity),
		Survival: wire.Estimate(c.Survival), Response: responseToWire(c.Response), Instrument: instrumentToWire(c.Instrument),
		Found: groupsToWire(c.Found), Quantiles: groupsToWire(c.Quantiles),
		Breakdown: breakdownToWire(c.Breakdown), AlsoBy: wire.Each(c.AlsoBy, breakdownToWire),
		Projection: wire.Each(c.Projection, func(c Coefficient) wire.Coefficient {
			return wire.Coefficient{Term: c.Term, Slope: wire.Estimate(c.Slope)}
		}),
		Heterogeneity: wire.Heterogeneity{
			Slope: wire.Estimate(h.Slope), P: h.P, Detected: h.Detected, Curve: wire.Each(h.Curve, point), Qini: wire.Estimate(h.Qini),
		},
		Overlap: wire.Overlap(c.Overlap),
		Balance: wire.Each(c.Balance, func(b Imbalance) wire.Imbalance { return wire.Imbalance(b) }),
		Drivers: wire.Each(c.Drivers, func(d Driver) wire.Driver {
			return wire.Driver{Covariate: d.Covariate, Change: d.Change, Curve: groupsToWire(d.Curve)}
		}),
	}
}

func contrastFromWire(c wire.Contrast) Contrast {
	point := func(p wire.QiniPoint) QiniPoint { return QiniPoint{Share: p.Share, Gain: Estimate(p.Gain)} }
	h, o := c.Heterogeneity, c.Overlap
	return Contrast{
		Arm: c.Arm, Estimand: Estimand(c.Estimand), WithoutExtremes: Estimate(c.WithoutExtremes),
		ATE: Estimate(c.ATE), ATT: Estimate(c.ATT), OverlapEffect: Estimate(c.OverlapEffect),
		RawDifference: Estimate(c.RawDifference), Lift: Estimate(c.Lift), Sensitivity: sensitivityFromWire(c.Sensitivity),
		Survival: Estimate(c.Survival), Response: responseFromWire(c.Response), Instrument: instrumentFromWire(c.Instrument),
		Found: groupsFromWire(c.Found), Quantiles: groupsFromWire(c.Quantiles),
		Breakdown: breakdownFromWire(c.Breakdown), AlsoBy: wire.Each(c.AlsoBy, breakdownFromWire),
		Projection: wire.Each(c.Projection, func(c wire.Coefficient) Coefficient { return Coefficient{c.Term, Estimate(c.Slope)} }),
		Heterogeneity: Heterogeneity{
			Slope: Estimate(h.Slope), P: h.P, Detected: h.Detected, Curve: wire.Each(h.Curve, point), Qini: Estimate(h.Qini),
		},
		Overlap: Overlap{slices.Clone(o.Control), slices.Clone(o.Treated), o.Extreme, o.Bound},
		Balance: wire.Each(c.Balance, func(b wire.Imbalance) Imbalance { return Imbalance(b) }),
		Drivers: wire.Each(c.Drivers, func(d wire.Driver) Driver { return Driver{d.Covariate, d.Change, groupsFromWire(d.Curve)} }),
	}
}

func groupsToWire(groups []Group) []wire.Group {
	return wire.Each(groups, func(g Group) wire.Group {
		return wire.Group{Label: g.Label, Rows: g.Rows, Share: g.Share, Mean: g.Mean, Predicted: g.Predicted, Effect: wire.Estimate(g.Effect)}
	})
}

func groupsFromWire(groups []wire.Group) []Group {
	return wire.Each(groups, func(g wire.Group) Group {
		return Group{Label: g.Label, Rows: g.Rows, Share: g.Share, Mean: copyOf(g.Mean), Predicted: g.Predicted, Effect: Estimate(g.Effect)}
	})
}

func breakdownToWire(b Breakdown) wire.Breakdown {
	return wire.Breakdown{By: b.By, Groups: groupsToWire(b.Groups), GroupsP: b.GroupsP}
}

func breakdownFromWire(b wire.Breakdown) Breakdown {
	return Breakdown{By: b.By, Groups: groupsFromWire(b.Groups), GroupsP: copyOf(b.GroupsP)}
}

func sensitivityToWire(s *Sensitivity) *wire.Sensitivity {
	if s == nil {
		return nil
	}
	return &wire.Sensitivity{
		Robustness: s.Robustness, IntervalRobustness: s.IntervalRobustness, EValue: s.EValue, IntervalEValue: s.IntervalEValue,
		Benchmarks: wire.Each(s.Benchmarks, func(b Benchmark) wire.Benchmark { return wire.Benchmark(b) }),
	}
}

func sensitivityFromWire(s *wire.Sensitivity) *Sensitivity {
	if s == nil {
		return nil
	}
	return &Sensitivity{
		Robustness: s.Robustness, IntervalRobustness: s.IntervalRobustness, EValue: s.EValue, IntervalEValue: s.IntervalEValue,
		Benchmarks: wire.Each(s.Benchmarks, func(b wire.Benchmark) Benchmark { return Benchmark(b) }),
	}
}

func curveToWire(curve []Point) []wire.Point {
	return wire.Each(curve, func(p Point) wire.Point { return wire.Point{At: p.At, Mean: wire.Estimate(p.Mean)} })
}

func curveFromWire(curve []wire.Point) []Point {
	return wire.Each(curve, func(p wire.Point) Point { return Point{p.At, Estimate(p.Mean)} })
}

func responseToWire(r *Response) *wire.Response {
	if r == nil {
		return nil
	}
	return &wire.Response{Curve: curveToWire(r.Curve), P: r.P}
}

func responseFromWire(r *wire.Response) *Response {
	if r == nil {
		return nil
	}
	return &Response{curveFromWire(r.Curve), copyOf(r.P)}
}

func instrumentToWire(i *Instrument) *wire.Instrument {
	if i == nil {
		return nil
	}
	return &wire.Instrument{
		On: i.On, Off: i.Off, Assignment: wire.Estimate(i.Assignment), FirstStage: wire.Estimate(i.FirstStage),
		F: i.F, Unbounded: i.Unbounded, Excluded: wire.Estimate(i.Excluded),
	}
}

func instrumentFromWire(i *wire.Instrument) *Instrument {
	if i == nil {
		return nil
	}
	return &Instrument{
		On: i.On, Off: i.Off, Assignment: Estimate(i.Assignment), FirstStage: Estimate(i.FirstStage),
		F: i.F, Unbounded: i.Unbounded, Excluded: Estimate(i.Excluded),
	}
}
