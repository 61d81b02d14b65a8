package tatee

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
)

// Feature is something that only some methods take: a design, or a setting by the name of its flag.
type Feature string

// ManyArms is a design of three or more arms. Every method takes clusters, weights, strata and known chances.
const ManyArms Feature = "many arms"

const (
	setsEpochs     Feature = "epochs"
	setsSteps      Feature = "steps"
	setsBatch      Feature = "batch"
	setsRate       Feature = "rate"
	setsDecay      Feature = "decay"
	setsSparsity   Feature = "sparsity"
	setsEncoder    Feature = "encoder"
	setsHead       Feature = "head"
	setsFlow       Feature = "flow"
	setsBalance    Feature = "balance"
	setsDistance   Feature = "distance"
	setsTopo       Feature = "topo"
	setsTopoForm   Feature = "topo-form"
	setsBase       Feature = "base"
	setsStage0     Feature = "stage0"
	setsFolds      Feature = "folds"
	setsTarget     Feature = "target"
	setsPropensity Feature = "Config.Propensity"
)

var networkSettings = []Feature{setsEpochs, setsSteps, setsBatch, setsRate, setsDecay, setsSparsity, setsEncoder, setsHead}

// setting is a feature, and the part of a method that it sets.
type setting struct {
	Feature
	part string
	field
}

// field is a field of a Config.
type field struct {
	given bool
	unset func()
}

func fieldAt[T any](p *T) field {
	return field{!reflect.ValueOf(*p).IsZero(), func() { *p = *new(T) }}
}

func weightAt(p **float64) field { return field{weighs(*p), fieldAt(p).unset} }

func (c *Config) settings() []setting {
	return []setting{
		{setsEpochs, "network", fieldAt(&c.Epochs)},
		{setsSteps, "network", fieldAt(&c.Steps)},
		{setsBatch, "network", fieldAt(&c.Batch)},
		{setsRate, "network", fieldAt(&c.Rate)},
		{setsDecay, "network", fieldAt(&c.Decay)},
		{setsSparsity, "network", fieldAt(&c.Sparsity)},
		{setsEncoder, "network", fieldAt(&c.Encoder)},
		{setsHead, "network", fieldAt(&c.Head)},
		{setsFlow, "flow", fieldAt(&c.Flow)},
		{setsBalance, "balance loss", weightAt(&c.Balance)},
		{setsDistance, "balance loss", fieldAt(&c.Distance)},
		{setsTopo, "topological loss", weightAt(&c.Topo)},
		{setsTopoForm, "topological loss", fieldAt(&c.TopoForm)},
		{setsBase, "base learner", fieldAt(&c.Base)},
		{setsStage0, "stage 0", fieldAt(&c.Stage0)},
		{setsFolds, "cross-fitting without an analysis", fieldAt(&c.Folds)},
		{setsTarget, "target", fieldAt(&c.Target)},
		{setsPropensity, "propensity network", fieldAt(&c.Propensity)},
	}
}

// Applicable returns c without the settings that its method would ignore, and so refuse.
// It serves to try several methods with one set of settings.
func (c Config) Applicable() Config {
	named := c
	named.Method = c.method()
	for _, s := range c.settings() {
		if s.given && !slices.Contains(named.features(), s.Feature) {
			s.unset()
		}
	}
	return c
}

// weighs reports whether a loss is given weight. A weight of 0 asks nothing of a method that lacks the loss.
func weighs(weight *float64) bool { return weight != nil && *weight != 0 }

func (c Config) hasTarget() bool { return fieldAt(&c.Target).given }

// features returns those of the method, and of the parts that c gives it.
func (c Config) features() []Feature {
	features := c.Method.Features()
	if slices.Contains(features, setsBase) && c.Base == Network {
		features = append(features, networkSettings...)
	}
	if slices.Contains(features, setsStage0) {
		features = append(features, c.Stage0.orElse(TARNet).Features()...)
	}
	if c.analysed() {
		features = append(features, setsFolds)
	}
	return features
}

// check refuses unknown names, and settings that the method would ignore.
func (c Config) check() error {
	switch {
	case !slices.Contains(Methods(), c.Method):
		return fmt.Errorf("unknown method %q; the methods are %v", c.Method, Methods())
	case c.Preset != "" && c.Preset != Paper && c.Preset != ORPaper:
		return fmt.Errorf("unknown preset %q; use %q or %q", c.Preset, Paper, ORPaper)
	case !slices.Contains([]Base{"", Linear, Network, Trees}, c.Base):
		return fmt.Errorf("unknown base learner %q; use %q, %q or %q", c.Base, Linear, Network, Trees)
	case c.Folds < 0 || c.Folds > 100:
		return fmt.Errorf("folds is %d; it must be from 1 to 100", c.Folds)
	case c.Folds == 1 && c.analysed():
		return errors.New("an analysis needs at least 2 folds")
	}
	features := c.features()
	for _, s := range c.settings() {
		if s.given && !slices.Contains(features, s.Feature) {
			return fmt.Errorf("%s has no %s, so it would ignore %s; that is for %v", c.describe(), s.part, s.Feature, Methods(s.Feature))
		}
	}
	return nil
}

// describe names the method, with the part that decides which settings it takes.
func (c Config) describe() string {
	switch features := c.Method.Features(); {
	case slices.Contains(features, setsBase):
		return fmt.Sprintf("%s with the base %s", c.Method, cmp.Or(c.Base, Linear))
	case slices.Contains(features, setsStage0):
		return fmt.Sprintf("%s on %s", c.Method, c.Stage0.orElse(TARNet))
	}
	return string(c.Method)
}

// checkArms refuses a method that cannot compare the arms with the given labels.
func (c Config) checkArms(labels []string) error {
	const remedy = "name the two to compare with --treated and --control (Config.Treated and Config.Control)"
	switch {
	case len(labels) == 2:
		return nil
	case !slices.Contains(c.Method.Features(), ManyArms):
		return fmt.Errorf("%s compares two arms, and there are %d: %q; use one of %v, or %s", c.Method, len(labels), labels, Methods(ManyArms), remedy)
	case weighs(c.Balance) || weighs(c.Topo) || c.hasTarget():
		return fmt.Errorf("a balance loss, a topological loss and a target each compare two arms, and there are %d: %q; leave them out, or %s", len(labels), labels, remedy)
	}
	return nil
}
