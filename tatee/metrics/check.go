package metrics

import (
	"fmt"
	"math"
)

// argument is a slice given to a metric, and the rule for its values.
type argument struct {
	name   string
	values []float64
	rule   string
	valid  func(float64) bool
}

func numbers(name string, values []float64) argument {
	return argument{name, values, "finite", finite}
}

func probabilities(name string, values []float64) argument {
	return argument{name, values, "between 0 and 1", func(v float64) bool { return v >= 0 && v <= 1 }}
}

func treatment(t []float64) argument {
	return argument{"t", t, "0 or 1", func(v float64) bool { return v == 0 || v == 1 }}
}

func finite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

// check requires arguments of one length, not 0, that obey their rules.
func check(arguments ...argument) error {
	first := arguments[0]
	for _, a := range arguments {
		switch {
		case len(a.values) == 0:
			return fmt.Errorf("%s is empty", a.name)
		case len(a.values) != len(first.values):
			return fmt.Errorf("%s has %d rows, but %s has %d", a.name, len(a.values), first.name, len(first.values))
		}
		for i, v := range a.values {
			if !a.valid(v) {
				return fmt.Errorf("%s[%d] is %v, but must be %s", a.name, i, v, a.rule)
			}
		}
	}
	return nil
}
