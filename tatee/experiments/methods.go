package experiments

import (
	"math"

	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/experiments/internal/measure"
	"github.com/tatee-go/tatee/topo/loss"
)

// Method names a method with its settings, as a figure labels it.
type Method string

// The methods of the TATEE paper, under its preset.
const (
	TLearner  Method = "T-learner"
	SLearner  Method = "S-learner"
	XLearner  Method = "X-learner"
	DragonNet Method = "DragonNet"
	GANITE    Method = "GANITE"
	TARNet    Method = "TARNet"
	CFR       Method = "CFR"
	TATEE     Method = "TATEE"
)

// Our own methods, with this project's defaults.
const (
	OurTATEE   Method = "TATEE, our defaults"
	Orthogonal Method = "TATEE + orthogonal stage"
	Auto       Method = "auto"
	// TopologyOff and TopologyShuffled are controls for OurTATEE: it with no
	// topological gradient, and with that gradient dealt to random rows.
	TopologyOff      Method = "topology off"
	TopologyShuffled Method = "topology shuffled"
	// Constant predicts the test rows' true average effect for all of them.
	Constant Method = "best constant"
)

// paperMethods returns the eight methods of the TATEE paper, in the order of its Table 1.
func paperMethods() []Method {
	return []Method{TLearner, SLearner, XLearner, DragonNet, GANITE, TARNet, CFR, TATEE}
}

func ownMethods() []Method {
	return []Method{OurTATEE, Orthogonal, Auto, TopologyOff, TopologyShuffled}
}

// benchmark is a data set of the TATEE paper, with the settings published for it. The epochs are ours.
type benchmark struct {
	name          measure.Benchmark
	batch, epochs int
	balance, topo float64
	seconds       float64 // that TARNet takes
}

var benchmarks = []benchmark{
	{measure.IHDP, 256, 100, math.Sqrt(10), math.Sqrt(10) / 4, 0.52},
	{measure.Twins, 128, 20, 10, 2 * math.Sqrt(10), 1.94},
	{measure.Jobs, 128, 20, 0.1, 1, 0.48},
	{measure.ACIC2018, 256, 20, 10, 0.1, 0.84},
}

func (m Method) config(b benchmark, z sizes) (cfg tatee.Config) {
	published := func(method tatee.Method) tatee.Config {
		return tatee.Config{Method: method, Preset: tatee.Paper, Epochs: z.epochs(b.epochs), Batch: b.batch}
	}
	ours := func(method tatee.Method) tatee.Config { return tatee.Config{Method: method, Steps: 20 * z.mostEpochs} }
	switch m {
	case TLearner:
		cfg = tatee.Config{Method: tatee.TLearner, Preset: tatee.Paper}
	case SLearner:
		cfg = tatee.Config{Method: tatee.SLearner, Preset: tatee.Paper}
	case XLearner:
		cfg = tatee.Config{Method: tatee.XLearner, Preset: tatee.Paper}
	case DragonNet:
		cfg = published(tatee.DragonNet)
	case GANITE:
		cfg = published(tatee.GANITE)
	case TARNet:
		cfg = published(tatee.TARNet)
	case CFR:
		cfg = published(tatee.CFR)
		cfg.Balance = &b.balance
	case TATEE:
		cfg = published(tatee.TATEE)
		cfg.Balance, cfg.Topo = &b.balance, &b.topo
	case OurTATEE:
		cfg = ours(tatee.TATEE)
	case Orthogonal:
		cfg = ours(tatee.ORDR)
		cfg.Stage0 = tatee.TATEE
	case Auto:
		cfg = ours(tatee.Auto)
	case TopologyOff:
		cfg = ours(tatee.CFR)
	case TopologyShuffled:
		cfg = ours(tatee.TATEE)
		cfg.TopoForm = loss.Shuffled
	}
	return cfg
}
