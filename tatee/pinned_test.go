package tatee_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tatee-go/tatee/internal/pinned"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/table"
)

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
		// An estimated propensity is an input of auto's chains, and its rounding can send one another way on another processor.
		if cfg.Method == tatee.Auto && cfg.KnownPropensity == "" {
			cfg.Randomised = true
		}
		fits = append(fits, pinnedFit{string(cfg.Method) + ", " + variant, data, cfg})
	}
	for _, method := range tatee.Methods() {
		add("continuous", continuous, brief(method))
		add("binary", binary, brief(method))
		if method != tatee.Auto {
			published := brief(method)
			published.Preset = tatee.Paper
			if method == tatee.TATEE {
				published.Steps = 2 // its loss is chaotic, so rounding soon parts one processor from another
			}
			add("paper", simulate(150, false).Table, published)
		}
	}
	trees, network, flow := config(tatee.XLearner), config(tatee.XLearner), brief(tatee.ORDR)
	trees.Base = tatee.Trees
	add("trees", continuous, trees)
	network.Base, network.Steps = tatee.Network, 3
	add("network", continuous, network)
	flow.Stage0, flow.Flow = tatee.TATEE, 2
	add("flow", continuous, flow)
	for _, name := range []string{"200 clusters", "weights", "stratified chances", "four arms"} {
		d := designNamed(name)
		d.rows = 200
		for _, method := range []tatee.Method{tatee.Auto, tatee.XLearner, tatee.ORDR} {
			if cfg := brief(method); name != "four arms" || method != tatee.ORDR {
				cfg.Roles = d.config().Roles
				add(name, d.draw(1), cfg)
			}
		}
	}
	return fits
}

func (f pinnedFit) pin(t *testing.T) pinned.Pin {
	model := fit(t, f.data, f.cfg)
	p := must(model.Predict(f.data.Select([]int{0, 1, 2})))
	values := slices.Concat(p.Y0, p.Treatments[0].Effect)
	if a := model.Analysis(); a != nil && a.JointP != nil {
		values = append(values, a.Contrasts[0].ATE.Value, a.Contrasts[0].ATE.Upper)
	} else if a != nil {
		values = append(values, a.ATE.Value, a.ATE.Upper, a.Heterogeneity.Slope.Value)
	}
	return pinned.Pin{Name: f.name, Version: f.cfg.Version(), Values: values}
}

func TestPinnedFitsChangeOnlyWithTheirVersion(t *testing.T) {
	t.Parallel()
	var pins []pinned.Pin
	for _, f := range pinnedFits() {
		pins = append(pins, f.pin(t))
	}
	scores := must(tatee.CrossFit(t.Context(), imperfect(false), config(tatee.Auto)))
	pins = append(pins, pinned.Pin{Name: "auto, propensities", Version: config(tatee.Auto).Version(), Values: scores.Propensity[:8]})
	pinned.Check(t, pins)
}
