package sweep

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tatee-go/tatee/internal/settings"
	"github.com/tatee-go/tatee/tatee"
)

// Axis is a setting and the values to try. Its name is that of the flag of
// `tatee fit`, such as balance, topo, batch, rate or method.
type Axis struct {
	Name string
	// Values are written as for that flag, but widths are joined by x, as in
	// 64x32. In a random search a value may be a range, as in 1e-4..1e-1, which is
	// drawn evenly on a log scale, or on a plain one if it starts at 0.
	Values []string
}

// ParseAxis reads NAME=V1,V2.
func ParseAxis(text string) (Axis, error) {
	name, list, ok := strings.Cut(text, "=")
	if !ok {
		return Axis{}, fmt.Errorf("%q is not of the form NAME=V1,V2", text)
	}
	axis := Axis{Name: strings.ToLower(strings.TrimSpace(name))}
	for value := range strings.SplitSeq(list, ",") {
		axis.Values = append(axis.Values, strings.TrimSpace(value))
	}
	return axis, nil
}

// Numbers returns an axis of numbers.
func Numbers(name string, values ...float64) Axis {
	axis := Axis{Name: name}
	for _, v := range values {
		axis.Values = append(axis.Values, strconv.FormatFloat(v, 'f', -1, 64))
	}
	return axis
}

// flag returns the axis's setting within cfg.
func (a Axis) flag(cfg *tatee.Config) (*pflag.Flag, error) {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	settings.Bind(flags, cfg)
	if flag := flags.Lookup(a.Name); flag != nil {
		return flag, nil
	}
	var names []string
	flags.VisitAll(func(f *pflag.Flag) { names = append(names, f.Name) })
	return nil, fmt.Errorf("there is no setting %q to search; the settings are %v", a.Name, names)
}

func (a Axis) set(cfg *tatee.Config, value string) error {
	flag, err := a.flag(cfg)
	if err != nil {
		return err
	}
	text := value
	if flag.Value.Type() == "intSlice" {
		text = strings.ReplaceAll(value, "x", ",")
	}
	if strings.Contains(value, "..") {
		return fmt.Errorf("%s=%s is a range, which needs a random search", a.Name, value)
	}
	if err := flag.Value.Set(text); err != nil {
		return fmt.Errorf("%q is not a value for %s", value, a.Name)
	}
	// To a Config, 0 means the default, which the search would then show under the wrong value.
	if slices.Contains([]string{"epochs", "steps", "batch", "rate", "folds"}, a.Name) && flag.Value.String() == "0" {
		return fmt.Errorf("%s cannot be 0", a.Name)
	}
	return nil
}

// draw returns one of the values, or a number within one of the ranges.
func (a Axis) draw(rng *rand.Rand) (string, error) {
	value, at := a.Values[rng.IntN(len(a.Values))], rng.Float64()
	from, to, isRange := strings.Cut(value, "..")
	flag, err := a.flag(new(tatee.Config))
	if !isRange || err != nil {
		return value, err
	}
	low, err1 := strconv.ParseFloat(from, 64)
	high, err2 := strconv.ParseFloat(to, 64)
	if err1 != nil || err2 != nil || !(0 <= low && low < high && high < math.Inf(1)) {
		return "", fmt.Errorf("%s=%s is not a range from a number, 0 or more, to a larger one", a.Name, value)
	}
	v := at * high
	if low > 0 {
		v = low * math.Pow(high/low, at)
	}
	if strings.Contains(flag.Value.Type(), "int") {
		return strconv.Itoa(int(math.Round(v))), nil
	}
	return strconv.FormatFloat(v, 'g', 3, 64), nil
}
