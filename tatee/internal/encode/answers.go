package encode

import (
	"slices"

	"github.com/tatee-go/tatee/tatee/table"
)

// answers are the ways to say no and yes, each with its initial. An initial counts
// only among its own pair, since F may also be female, and T a treatment beside others.
var answers = [][2][]string{
	{{"no", "n"}, {"yes", "y"}},
	{{"false", "f"}, {"true", "t"}},
}

// asAnswers returns 0 for each label that says no and 1 for each that says yes.
// It returns nil unless all are of one pair, and both answers occur.
func asAnswers(labels []string) []int32 {
	for _, pair := range answers {
		var said []int32
		for _, label := range labels {
			answer := slices.IndexFunc(pair[:], func(spellings []string) bool { return slices.Contains(spellings, table.Fold(label)) })
			if answer < 0 {
				break
			}
			said = append(said, int32(answer))
		}
		if len(said) == len(labels) && slices.Contains(said, 0) && slices.Contains(said, 1) {
			return said
		}
	}
	return nil
}

// levelsOf is [table.Column.Levels] for a column that gives arms or events.
// Spellings of one answer, such as Yes and Y, are one level, with the first as its label.
func levelsOf(column table.Column) (codes []int32, labels []string) {
	codes, labels = column.Levels()
	said := asAnswers(labels)
	if said == nil {
		return codes, labels
	}
	for row, code := range codes {
		if code >= 0 {
			codes[row] = said[code] ^ said[0] // The first answer keeps the code 0.
		}
	}
	return codes, []string{labels[0], labels[slices.Index(said, 1-said[0])]}
}

// indexOf finds a label among labels, in any spelling, or returns -1.
func indexOf(labels []string, label string) int {
	key := table.Fold(label)
	if k := slices.IndexFunc(labels, func(l string) bool { return table.Fold(l) == key }); k >= 0 {
		return k
	}
	if said := asAnswers(append(slices.Clip(labels), label)); said != nil {
		return slices.Index(said[:len(labels)], said[len(labels)])
	}
	return -1
}

// leanings gives -1 for each label that means control, 1 for one that means treated, and otherwise 0.
func leanings(labels []string) []int {
	said, all := asAnswers(labels), make([]int, len(labels))
	for k, label := range labels {
		switch key := table.Fold(label); {
		case said != nil:
			all[k] = 2*int(said[k]) - 1
		case controlWords.MatchString(key):
			all[k] = -1
		case treatedWords.MatchString(key):
			all[k] = 1
		}
	}
	return all
}
