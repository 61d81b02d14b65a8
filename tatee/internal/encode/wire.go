package encode

import "github.com/tatee-go/tatee/tatee/internal/wire"

// ToWire returns s as a model file stores it.
func ToWire(s Schema) wire.Schema {
	return wire.Schema{Arms: wire.Arms(s.Arms), Outcome: wire.Outcome(s.Outcome), Covariates: wire.Each(s.Covariates, covariateToWire)}
}

func covariateToWire(c Covariate) wire.Covariate {
	stored := wire.Covariate{Name: c.Name}
	switch e := c.encoding.(type) {
	case *Number:
		stored.Number = &wire.Number{
			Low: e.Low, High: e.High, Centre: e.Centre, Scale: e.Scale, Signal: (*wire.Curve)(e.Signal), Fill: e.Fill, Flagged: e.Flagged,
		}
	case *Category:
		stored.Category = (*wire.Category)(e)
	case *Lookup:
		stored.Lookup = (*wire.Lookup)(e)
	}
	return stored
}

// FromWire returns a stored schema, which is not safe to use until its covariates are checked.
func FromWire(s wire.Schema) Schema {
	return Schema{Arms: Arms(s.Arms), Outcome: Outcome(s.Outcome), Covariates: wire.Each(s.Covariates, covariateFromWire)}
}

func covariateFromWire(stored wire.Covariate) Covariate {
	c := Covariate{Name: stored.Name}
	switch n := stored.Number; {
	case n != nil:
		c.encoding = &Number{
			Low: n.Low, High: n.High, Centre: n.Centre, Scale: n.Scale, Signal: (*Curve)(n.Signal), Fill: n.Fill, Flagged: n.Flagged,
		}
	case stored.Category != nil:
		c.encoding = (*Category)(stored.Category)
	case stored.Lookup != nil:
		c.encoding = (*Lookup)(stored.Lookup)
	}
	return c
}
