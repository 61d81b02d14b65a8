package formula

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/wire"
)

// mostHeld bounds the values that a formula holds at once for one row. It is
// several times what the widest inputs and layers need. Without it a few joins,
// each doubling the width, could exhaust memory.
const mostHeld = 1 << 17

var errMalformed = errors.New("the parts of the predictor do not fit together")

// Width returns the number of outputs for rows of the given number of inputs.
// If it returns no error, Apply is safe on such rows.
func (f *Formula) Width(in int) (int, error) { return f.measure(in, mostHeld) }

// measure is Width, with room for so many values.
func (f *Formula) measure(in, room int) (int, error) {
	if f == nil {
		return 0, errMalformed
	}
	widths := make([]int, len(f.Args))
	for k, arg := range f.Args {
		width, err := arg.measure(in, room)
		if err != nil {
			return 0, err
		}
		if widths[k], room = width, room-width; f.Op == wire.Chain {
			in = width
		}
	}
	width, err := f.outputs(in, widths)
	if err != nil {
		return 0, err
	}
	widest := width
	if f.Op == wire.Net {
		for _, layer := range f.MLP.Layers {
			widest = max(widest, len(layer.Bias))
		}
	}
	if widest > room {
		return 0, fmt.Errorf("the predictor holds more values for a row than the limit of %d", mostHeld)
	}
	return width, nil
}

// outputs returns the width of f, given those of its input and of its arguments.
func (f *Formula) outputs(in int, widths []int) (int, error) {
	total := 0
	for _, width := range widths {
		total += width
	}
	switch leaf := len(widths) == 0; {
	case f.Op == wire.Chain:
		return in, nil
	case f.Op == wire.Net && leaf:
		if err := f.MLP.Check(in); err != nil {
			return 0, err
		}
		return f.MLP.Width(in), nil
	case f.Op == wire.Trees && leaf:
		return 2, f.Forest.Check(in)
	case f.Op == wire.Splines && leaf:
		if err := f.Splines.Check(in); err != nil {
			return 0, err
		}
		return len(f.Splines.Intercepts), nil
	case f.Op == wire.Constant && leaf && len(f.Values) > 0:
		return len(f.Values), nil
	case f.Op == wire.Pick && leaf && f.Column >= 0 && f.Column < in:
		return 1, nil
	case leaf:
	case f.Op == wire.Join, (f.Op == wire.Logistic || f.Op == wire.Probit || f.Op == wire.Reciprocal) && len(widths) == 1:
		return total, nil
	case f.Op == wire.Representation && len(widths) == 1 && f.Args[0].Op == wire.Net:
		return total, nil // It is also applied alone, and only a network checks its own input.
	case slices.Min(widths) != slices.Max(widths):
	case f.Op == wire.Sum && len(f.Values) == len(widths), f.Op == wire.Product && len(widths) == 2:
		return widths[0], nil
	}
	return 0, errMalformed
}
