package encode

import (
	"cmp"
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// MaxLevels is the most inputs that one categorical column fills. With more
// levels than that, the rarest share the last.
const MaxLevels = 100

// Category encodes a column by setting one of Width inputs to 1.
type Category struct {
	Width int
	// Labels are the levels seen in training, folded and sorted, and Slots their inputs.
	Labels []string
	Slots  []int
	// Missing gives the inputs of a missing cell: an input of its own if training
	// had such cells, and otherwise the share of training rows in each.
	Missing []float32
}

// learnCategory learns from the count of each label, and of missing cells.
func learnCategory(labels []string, counts []int, missing int) *Category {
	type level struct {
		label       string
		count, slot int
	}
	var levels []level
	total := 0
	for k, count := range counts {
		if total += count; count > 0 {
			levels = append(levels, level{label: table.Fold(labels[k]), count: count})
		}
	}
	slices.SortFunc(levels, func(a, b level) int { return cmp.Or(b.count-a.count, cmp.Compare(a.label, b.label)) })
	c := &Category{Missing: make([]float32, min(len(levels), MaxLevels))}
	for k := range levels {
		levels[k].slot = min(k, MaxLevels-1)
		c.Missing[levels[k].slot] += float32(levels[k].count) / float32(total)
	}
	if missing > 0 {
		clear(c.Missing)
		c.Missing = append(c.Missing, 1)
	}
	c.Width = len(c.Missing)
	slices.SortFunc(levels, func(a, b level) int { return cmp.Compare(a.label, b.label) })
	for _, l := range levels {
		c.Labels, c.Slots = append(c.Labels, l.label), append(c.Slots, l.slot)
	}
	return c
}

func (c *Category) valid() bool {
	return c.Width > 0 && len(c.Missing) == c.Width && len(c.Slots) == len(c.Labels) &&
		!slices.ContainsFunc(c.Slots, func(slot int) bool { return slot < 0 || slot >= c.Width })
}

func (c *Category) width() int { return c.Width }

func (c *Category) bind(column table.Column) (filler, Unseen, error) {
	levelOf, unseen := matchLevels(column, c.Labels)
	return filler{c.Width, func(dst []float32, stride int, rows []int) {
		for k, row := range rows {
			if level := levelOf(row); level >= 0 {
				dst[k*stride+c.Slots[level]] = 1
			} else {
				copy(dst[k*stride:], c.Missing)
			}
		}
	}}, unseen, nil
}

// matchLevels returns a function that gives each row's index into known, which is
// folded and sorted. The index is negative for a cell that is missing or unseen.
func matchLevels(column table.Column, known []string) (levelOf func(row int) int, unseen Unseen) {
	const unknown = -1
	codes, labels := column.Levels()
	levels := slices.Repeat([]int{unknown}, len(labels))
	for code, label := range labels {
		if level, seen := slices.BinarySearch(known, table.Fold(label)); seen {
			levels[code] = level
		}
	}
	unseen.Column = column.Name()
	for _, code := range codes {
		if code >= 0 && levels[code] == unknown {
			unseen.Example = cmp.Or(unseen.Example, labels[code])
			unseen.Cells++
		}
	}
	return func(row int) int {
		if codes[row] < 0 {
			return unknown
		}
		return levels[codes[row]]
	}, unseen
}
