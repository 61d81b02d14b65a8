package tatee

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/tatee-go/tatee/tatee/internal/learn"
	"github.com/tatee-go/tatee/topo/loss"
)

// Limits on settings, past which memory would run out.
const (
	// maxBatch is the most rows in a batch.
	maxBatch = 4096
	// maxLayerWidth is the most units in a layer.
	maxLayerWidth = 4096
	// maxLayers is the most layers in an encoder, and in a head.
	maxLayers = 100
)

// override puts the settings that are given into r.
func (s Settings) override(r *learn.Recipe) error {
	var problems []error
	weight := func(name string, dst, given *float64) {
		if given == nil {
			return
		}
		*dst = *given
		if !(*given >= 0 && *given < math.Inf(1)) {
			problems = append(problems, fmt.Errorf("%s is %v; it must be finite and not negative", name, *given))
		}
	}
	weight("rate", &r.Rate, new(cmp.Or(s.Rate, r.Rate)))
	weight("balance", &r.Penalty.Balance, s.Balance)
	weight("topo", &r.Penalty.Topo, s.Topo)
	weight("decay", &r.Decay, s.Decay)
	if s.Decay != nil {
		r.Prior = 0
	}
	weight("sparsity", &r.Sparsity, s.Sparsity)
	within := func(name string, given, least, most int) {
		if given < least || given > most {
			problems = append(problems, fmt.Errorf("%s is %d; it must be from %d to %d", name, given, least, most))
		}
	}
	if s.Epochs != 0 {
		within("epochs", s.Epochs, 1, 1e7)
		r.LeastSteps = r.LeastSteps * min(s.Epochs, r.Epochs) / r.Epochs // fewer epochs lower the floor in proportion
		r.Epochs = s.Epochs
	}
	if s.Steps != 0 {
		within("steps", s.Steps, 1, 1e9)
		r.Epochs, r.LeastSteps = 0, s.Steps
	}
	if s.Steps != 0 && s.Epochs != 0 {
		problems = append(problems, errors.New("give either epochs or steps, not both"))
	}
	r.Batch = cmp.Or(s.Batch, r.Batch)
	within("batch", r.Batch, 4, maxBatch)
	if len(s.Encoder) > 0 {
		r.Encoder = slices.Clone(s.Encoder)
	}
	if len(s.Head) > 0 {
		r.Head = slices.Clone(s.Head)
	}
	for _, width := range slices.Concat(s.Encoder, s.Head) {
		within("a layer's width", width, 1, maxLayerWidth)
	}
	within("the number of layers", max(len(s.Encoder), len(s.Head)), 0, maxLayers)
	r.Flow = s.Flow
	within("flow", s.Flow, 0, 50)
	r.Penalty.Form, r.Penalty.Distance = s.TopoForm, cmp.Or(s.Distance, r.Penalty.Distance)
	if s.Distance != "" && s.Balance == nil && r.Penalty.Balance == 0 {
		problems = append(problems, errors.New("the balance loss has no weight here by default, so distance would be ignored; set balance too"))
	}
	if s.TopoForm != "" && s.Topo == nil && r.Penalty.Topo == 0 {
		problems = append(problems, errors.New("the topological loss has no weight here by default, so topo-form would be ignored; set topo too"))
	}
	_, err := loss.New(loss.Settings{Form: s.TopoForm, Distance: s.Distance})
	return errors.Join(append(problems, err)...)
}
