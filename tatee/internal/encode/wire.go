package encode

import "github.com/tatee-go/tatee/tatee/internal/wire"

// ToWire returns s as a model file stores it.
func ToWire(s Schema) wire.Schema {
	return wire.Schema{Arms: wire.Arms(s.Arms), Outcome: wire.Outcome(s.Outcome), Covariates: wire.Each(s.Covariates, covariateToWire)}
}

func covariateToWire(c Covariate) wire.Covariate {
	stored := wire.Covariate{Name: c.Name, Category: (*wire.Category)(c.Category)}
	if n := c.Number; n != nil {
		stored.Number = &wire.Number{
			Low: n.Low, High: n.High, Centre: n.Centre, Scale: n.Scale, Signal: (*wire.Curve)(n.Signal), Fill: n.Fill, Flagged: n.Flagged,
		}
	}
	return stored
}

// FromWire returns a stored schema, which is not safe to use until its covariates are checked.
func FromWire(s wire.Schema) Schema {
	return Schema{Arms: Arms(s.Arms), Outcome: Outcome(s.Outcome), Covariates: wire.Each(s.Covariates, covariateFromWire)}
}

func covariateFromWire(stored wire.Covariate) Covariate {
	c := Covariate{Name: stored.Name, Category: (*Category)(stored.Category)}
	if n := stored.Number; n != nil {
		c.Number = &Number{
			Low: n.Low, High: n.High, Centre: n.Centre, Scale: n.Scale, Signal: (*Curve)(n.Signal), Fill: n.Fill, Flagged: n.Flagged,
		}
	}
	return c
}
