package kernel

import (
	"fmt"
	"slices"

	"github.com/tatee-go/tatee/kernel/grid"
	"github.com/tatee-go/tatee/plotting/wording"
	"github.com/tatee-go/tatee/tatee"
	"github.com/tatee-go/tatee/tatee/datasets"
	"github.com/tatee-go/tatee/tatee/sweep"
)

// menu sets one part of a choice. GoNB's own widgets have no labels, and its sliders take only whole numbers.
type menu struct {
	// Group, if any, is the heading that it shares with the next or the last.
	Name, Group, Label string
	Options            []string
	// selected returns the option that a choice has, and choose gives it another.
	selected func(grid.Choice) int
	choose   func(c *grid.Choice, option int)
}

// newMenu returns a menu of values for a field of a choice. The starting value is added if it is not among them.
func newMenu[T comparable](name, label string, values []T, text func(T) string, start grid.Choice, field func(*grid.Choice) *T) menu {
	if first := *field(&start); !slices.Contains(values, first) {
		values = append(slices.Clone(values), first)
	}
	m := menu{
		Name: name, Label: label,
		selected: func(c grid.Choice) int { return slices.Index(values, *field(&c)) },
		choose:   func(c *grid.Choice, option int) { *field(c) = values[option] },
	}
	for _, v := range values {
		m.Options = append(m.Options, text(v))
	}
	return m
}

// menus returns those of the data, method, noise and score, and then those of the two ends of each ladder.
func menus(sources []grid.Source, start grid.Choice) []menu {
	type choice = *grid.Choice
	places := make([]int, len(sources))
	for k := range places {
		places[k] = k
	}
	sourceName := func(k int) string {
		if k < 0 || k >= len(sources) {
			return fmt.Sprint(k)
		}
		return sources[k].Name
	}
	all := []menu{
		newMenu("data", "Data", places, sourceName, start, func(c choice) *int { return &c.Data }),
		newMenu("method", "Method", tatee.Methods(), spelt, start, func(c choice) *tatee.Method { return &c.Method }),
		newMenu("noise", "Noise", append([]datasets.Noise{{}}, datasets.NoiseCells()...), wording.Noise, start, func(c choice) *datasets.Noise { return &c.Noise }),
		newMenu("score", "Score", sweep.AllScores(), wording.Score, start, func(c choice) *sweep.Score { return &c.Score }),
	}
	for k, l := range start.Ladders() {
		from := newMenu(l.Name+"-from", "from", l.Rungs, spelt, start, func(c choice) *float64 { return &c.Ladders()[k].From })
		to := newMenu(l.Name+"-to", "to", l.Rungs, spelt, start, func(c choice) *float64 { return &c.Ladders()[k].To })
		from.Group, to.Group = l.Label, l.Label
		all = append(all, from, to)
	}
	return all
}

func spelt[T tatee.Method | float64](v T) string { return fmt.Sprint(v) }

// gridForm is the menus as they are laid out: those that stand alone, and those in pairs.
type gridForm struct {
	Alone []menu
	Pairs [][]menu
}

func formHTML(all []menu) string {
	paired := slices.IndexFunc(all, func(m menu) bool { return m.Group != "" })
	return render("form", gridForm{all[:paired], slices.Collect(slices.Chunk(all[paired:], 2))})
}
