package tatee

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/learn"
)

// methodEntry is a row of the table of methods. Flags, help, grids, refusals and the conformance tests all read it.
type methodEntry struct {
	name Method
	// version rises with any change to the method's results, and so voids its stored
	// trials. TestPinnedFitsChangeOnlyWithTheirVersion fails until it does.
	version  int
	features []Feature
	// paper is the one whose settings the preset [Paper] gives.
	paper source
	// build returns the estimator for rows of the given number of inputs.
	build func(c Config, inputs int) (learn.Estimator, error)
}

var methodTable []methodEntry

// The table is filled here because its builders also read it.
func init() {
	var (
		network  = networkSettings
		balanced = slices.Concat(network, []Feature{setsFlow, setsBalance, setsDistance})
		topology = slices.Concat(balanced, []Feature{setsTopo, setsTopoForm})
		staged   = slices.Concat(network, []Feature{setsStage0, setsFolds, setsPropensity, setsTarget})
		meta     = []Feature{ManyArms, setsBase}
	)
	methodTable = []methodEntry{
		{Auto, 5, slices.Concat(topology, []Feature{ManyArms, setsFolds, setsTarget}), tateePaper, as(Config.auto)},
		{TATEE, 2, topology, tateePaper, as(Config.ownRepresentation)},
		{CFR, 2, balanced, tateePaper, as(Config.ownRepresentation)},
		{TARNet, 2, slices.Concat(network, []Feature{setsFlow}), tateePaper, as(Config.ownRepresentation)},
		{BNN, 2, balanced, orPaper, as(Config.ownRepresentation)},
		{RCFR, 2, balanced, orPaper, as(Config.ownRepresentation)},
		{CFRISW, 3, balanced, orPaper, as(Config.ownRepresentation)},
		{BWCFR, 3, slices.Concat(balanced, []Feature{setsPropensity}), orPaper, as(Config.ownRepresentation)},
		{DragonNet, 2, network, tateePaper, as(Config.dragonNet)},
		{GANITE, 2, network, tateePaper, as(Config.ganite)},
		{SLearner, 3, meta, tateePaper, as(Config.sLearner)},
		{TLearner, 3, meta, tateePaper, as(Config.tLearner)},
		{XLearner, 3, meta, tateePaper, as(Config.xLearner)},
		{ORDR, 3, staged, orPaper, as(Config.orLearner)},
		{ORR, 3, staged, orPaper, as(Config.orLearner)},
		{ORIVW, 3, staged, orPaper, as(Config.orLearner)},
	}
}

// as lets a builder of one kind of estimator stand in the table.
func as[E learn.Estimator](build func(Config, int) (E, error)) func(Config, int) (learn.Estimator, error) {
	return func(c Config, inputs int) (learn.Estimator, error) { return build(c, inputs) }
}

// entry returns the method's row, which is empty if there is no such method.
func (m Method) entry() methodEntry {
	if k := slices.IndexFunc(methodTable, func(e methodEntry) bool { return e.name == m }); k >= 0 {
		return methodTable[k]
	}
	return methodEntry{}
}

// Methods returns every method that has all of the given features.
func Methods(features ...Feature) (methods []Method) {
	for _, e := range methodTable {
		if !slices.ContainsFunc(features, func(f Feature) bool { return !slices.Contains(e.features, f) }) {
			methods = append(methods, e.name)
		}
	}
	return methods
}

// Features lists the settings that the method takes, and whether it takes [ManyArms].
// A meta-learner over [Network] also takes the network's, and an OR-learner those of its stage 0.
func (m Method) Features() []Feature { return slices.Clone(m.entry().features) }

// Version identifies the numerics of the Config's method, as in "tarnet.1". Equal
// versions give equal results, but for rounding.
func (c Config) Version() string { return fmt.Sprint(c.method(), ".", c.method().entry().version) }

// CodeVersion identifies the numerics of all the methods together.
func CodeVersion() string {
	var versions []string
	for _, method := range Methods() {
		versions = append(versions, Config{Method: method}.Version())
	}
	return fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, versions)))
}
