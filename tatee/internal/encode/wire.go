package encode

import (
	"github.com/tatee-go/tatee/tatee/internal/wire"
	"github.com/tatee-go/tatee/tatee/table"
)

// ToWire returns s as a model file stores it.
func ToWire(s Schema) wire.Schema {
	return wire.Schema{Arms: wire.Arms(s.Arms), Outcome: wire.Outcome(s.Outcome), Covariates: wire.Each(s.Covariates, covariateToWire)}
}

func covariateToWire(c Covariate) wire.Covariate {
	stored := wire.Covariate{Name: c.Name}
	switch e := c.encoding.(type) {
	case *Number:
		stored.Number = numberToWire(e)
	case *Date:
		stored.Date = &wire.Date{Number: numberToWire(e.Number), Order: uint8(e.Order)}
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
	switch {
	case stored.Number != nil:
		c.encoding = numberFromWire(stored.Number)
	case stored.Date != nil && stored.Date.Number != nil:
		c.encoding = &Date{numberFromWire(stored.Date.Number), table.DateOrder(stored.Date.Order)}
	case stored.Category != nil:
		c.encoding = (*Category)(stored.Category)
	case stored.Lookup != nil:
		c.encoding = (*Lookup)(stored.Lookup)
	}
	return c
}

func numberToWire(n *Number) *wire.Number {
	return &wire.Number{
		Low: n.Low, High: n.High, Centre: n.Centre, Scale: n.Scale, Signal: (*wire.Curve)(n.Signal), Cuts: n.Cuts, Fill: n.Fill, Flagged: n.Flagged, Unit: n.Unit,
	}
}

func numberFromWire(n *wire.Number) *Number {
	return &Number{
		Low: n.Low, High: n.High, Centre: n.Centre, Scale: n.Scale, Signal: (*Curve)(n.Signal), Cuts: n.Cuts, Fill: n.Fill, Flagged: n.Flagged, Unit: n.Unit,
	}
}
