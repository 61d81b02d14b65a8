package tatee_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

var repin = flag.Bool("repin", false, "store the pinned fits of each method whose version has changed")

const pinFile = "testdata/pinned.json"

// pinTolerance allows for float32 sums, whose order differs between processors.
const pinTolerance = 1e-3

// pin is a few numbers from a short fit, and the version of the numerics that gave them.
type pin struct {
	Name, Version string
	Values        []float64
}

type pinnedFit struct {
	name string
	data *table.Table
	cfg  tatee.Config
}

// imperfect has a heavy-tailed covariate, a category and missing cells, so that a pin covers the encoding.
func imperfect(binary bool) *table.Table {
	clean := simulate(150, binary)
	noisy := must(clean.WithNoise(datasets.Noise{Alpha: 1}, 1)).Table
	side := labelled(clean.Table, "x2", "side", func(_ int, v float64) string { return fmt.Sprint("above: ", v > 0) })
	return edited(with(clean.Table, must(noisy.Column("x5")), side), "x4", blankEvery(10))
}

func pinnedFits() (fits []pinnedFit) {
	continuous, binary := imperfect(false), imperfect(true)
	add := func(variant string, data *table.Table, cfg tatee.Config) {
		fits = append(fits, pinnedFit{string(cfg.Method) + ", " + variant, data, cfg})
	}
	for _, method := range tatee.Methods() {
		add("continuous", continuous, brief(method))
		add("binary", binary, brief(method))
		if method != tatee.Auto {
			published := brief(method)
			published.Preset = tatee.Paper
			add("paper", simulate(150, false).Table, published)
		}
	}
	trees, network, flow := config(tatee.XLearner), config(tatee.XLearner), brief(tatee.ORDR)
	trees.Base = tatee.Trees
	add("trees", continuous, trees)
	network.Base, network.Epochs = tatee.Network, 3
	add("network", continuous, network)
	flow.Stage0, flow.Flow = tatee.TATEE, 2
	add("flow", continuous, flow)
	return fits
}

func (f pinnedFit) pin(t *testing.T) pin {
	model := fit(t, f.data, f.cfg)
	p := must(model.Predict(f.data.Select([]int{0, 1, 2})))
	values := slices.Concat(p.Y0, p.Effect)
	if a := model.Analysis(); a != nil {
		values = append(values, a.ATE.Value, a.ATE.Upper, a.Heterogeneity.Slope.Value)
	}
	return pin{f.name, f.cfg.Version(), values}
}

// A search reuses a stored trial while its method's version is unchanged. So a
// change in a method's results must come with a new version.
func TestPinnedFitsChangeOnlyWithTheirVersion(t *testing.T) {
	t.Parallel()
	var stored, fresh []pin
	must(0, json.Unmarshal(must(os.ReadFile(pinFile)), &stored))
	for _, f := range pinnedFits() {
		got := f.pin(t)
		k := slices.IndexFunc(stored, func(p pin) bool { return p.Name == got.Name && p.Version == got.Version })
		switch {
		case k >= 0 && !floats.EqualApprox(got.Values, stored[k].Values, pinTolerance):
			t.Errorf("%s gives %.4f, and gave %.4f; if that is intended, raise its version in the table of methods", got.Name, got.Values, stored[k].Values)
		case k >= 0:
			got = stored[k]
		case !*repin:
			t.Errorf("%s has no pin at version %s; run: go test ./tatee -run Pinned -repin", got.Name, got.Version)
		}
		fresh = append(fresh, got)
	}
	if *repin && !t.Failed() {
		must(0, os.WriteFile(pinFile, pinsJSON(fresh), 0o600))
	}
}

// pinsJSON writes a pin to a line, so that a diff shows which have changed.
func pinsJSON(pins []pin) []byte {
	text, separator := []byte{}, "["
	for _, p := range pins {
		text = fmt.Appendf(text, "%s\n%s", separator, must(json.Marshal(p)))
		separator = ","
	}
	return append(text, "\n]\n"...)
}
